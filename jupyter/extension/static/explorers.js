// A saved explorer is a picture. If its widget still lives in the kernel, show that again.

const WIDGET = "application/vnd.jupyter.widget-view+json";

async function revive(panel) {
  await Promise.all([panel.context.ready, panel.sessionContext.ready]);
  const kernel = panel.sessionContext.session?.kernel;
  const saved = [];
  for (const { model } of panel.content.widgets) {
    for (let k = 0; k < (model.outputs?.length ?? 0); k++) {
      if (model.outputs.get(k).metadata.nnlib?.widget) saved.push(model.outputs.get(k));
    }
  }
  if (!kernel || !saved.length) return;
  const reply = await kernel.requestCommInfo({ target_name: "jupyter.widget" });
  for (const output of saved) {
    const { widget } = output.metadata.nnlib;
    if (widget.model_id in reply.content.comms) {
      output.setData({ data: { ...output.data, [WIDGET]: widget } });
    }
  }
}

export function activate(app) {
  const seen = new WeakSet();
  const visit = () => {
    const panel = app.shell.currentWidget;
    if (panel?.content?.widgets && panel.sessionContext && !seen.has(panel)) {
      seen.add(panel);
      revive(panel);
    }
  };
  app.shell.currentChanged?.connect(visit);
  app.restored.then(visit);
}
