// ipywidgets looks for a widget's model for two seconds, with pauses, and does not look again after the last pause.
// If the models arrive during that one, it gives up for good: "model not found". This has it look once more.

const LONGER_THAN_A_PAUSE = 200; // milliseconds

function lookAgainForModels(manager) {
  // While this is false, a widget without a model waits for the signal `restored`.
  Object.defineProperty(manager, "restoredStatus", { value: false, configurable: true });

  manager.restored.connect(function repeatTheSignal() {
    manager.restored.disconnect(repeatTheSignal);
    setTimeout(() => {
      delete manager.restoredStatus;
      manager.restored.emit();
    }, LONGER_THAN_A_PAUSE);
  });
}

// Voila sets this as it starts to show the widgets.
let voilaApp;
Object.defineProperty(window, "jupyterapp", {
  get: () => voilaApp,
  set(app) {
    voilaApp = app;
    app.widgetManagerPromise.promise.then(lookAgainForModels);
  },
});
