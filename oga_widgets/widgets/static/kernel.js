// The source of frames in a notebook or under Voila: messages to the Player in the kernel (see player.py).

function kernelSource(model) {
  const waiting = new Map();
  return {
    ask(request) {
      const id = Math.random().toString(36).slice(2); // several views of one widget hear each other's replies
      model.send({ ...request, id });
      return new Promise((resolve) => waiting.set(id, resolve));
    },
    listen(callback) {
      function receive(message, buffers) {
        const resolve = waiting.get(message.id);
        if (!resolve) return callback(message.progress);
        waiting.delete(message.id);
        resolve({ ...message, image: buffers?.length ? new Blob(buffers, { type: "image/webp" }) : null });
      }
      model.on("msg:custom", receive);
      return () => model.off("msg:custom", receive);
    },
  };
}

export default { render: ({ model, el }) => createPlayer(el, kernelSource(model)) };
