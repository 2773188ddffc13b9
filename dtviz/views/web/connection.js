// Keeps a widget's line to Python alive and quick.

const BUSY_BY = 12; // milliseconds after a message, by when a kernel nearby has said that it is busy

/**
 * Jupyter's server holds a reply back until its "busy" is acknowledged, which takes a silent browser
 * 40 ms (Nagle's algorithm). So say something meanwhile, to a model that ignores it.
 */
function hastenReply(model, isAwaited) {
  setTimeout(() => isAwaited() && model.get("layout").send({}, {}), BUSY_BY);
}

/**
 * If a busy page takes 2 seconds to load a widget's module, anywidget still draws it, but drops every
 * message from Python. Then go round anywidget, and ask Python again for whatever was dropped.
 */
function outlastLateStart({ model }) {
  model.on("change:_probe", async (real) => { // only an event reveals the model behind anywidget's stand-in
    try {
      await real._handle_comm_msg?.({ content: { data: {} } });
    } catch {
      const plain = Object.getPrototypeOf(Object.getPrototypeOf(real));
      real.comm?.on_msg(plain._handle_comm_msg.bind(real));
      real.comm?.send({ method: "request_state" }, {});
    }
  });
  model.set("_probe", true);
}
