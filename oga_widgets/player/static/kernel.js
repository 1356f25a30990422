// The source of frames in a notebook or under Voila: messages to the Player in the kernel (see widget.py).

const PATIENCE = 6000, PULSE = 3000; // milliseconds

function kernelSource(model, element) {
  const waiting = new Map();
  let quietSince = 0;

  function ask(request) {
    const id = Math.random().toString(36).slice(2); // several views of one widget hear each other's replies
    if (!waiting.size) quietSince = performance.now();
    const reply = new Promise((resolve) => waiting.set(id, resolve));
    try { model.send({ ...request, id }); } catch { /* the kernel is gone, and the silence will be noticed */ }
    return reply;
  }

  function listen(hear, say) {
    const served = addressIsOurs();
    const advice = served ? "Reload the page: the settings and the frame will be restored." : "Run this cell again.";
    let silent = false;
    const watch = setInterval(() => {
      if (served && !waiting.size && heightInView(element)) ask({ want: "progress" });
      if (silent || !waiting.size || performance.now() - quietSince < PATIENCE) return;
      silent = true;
      say(`Python is not answering: it is busy, it has stopped, or the connection is lost. ${advice}`);
    }, PULSE);

    function receive(message, buffers) {
      if (silent) say("");
      silent = false;
      quietSince = performance.now();
      const resolve = waiting.get(message.id);
      if (!resolve) return hear(message.progress);
      waiting.delete(message.id);
      resolve({ ...message, file: buffers?.length ? new Blob(buffers) : null });
    }
    model.on("msg:custom", receive);
    return () => (clearInterval(watch), model.off("msg:custom", receive));
  }

  return { ask, listen };
}

export default { render: ({ model, el }) => createPlayer(el, kernelSource(model, el), [tendControls]) };
