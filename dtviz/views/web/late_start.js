// Keeps a widget alive on a slow machine.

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
