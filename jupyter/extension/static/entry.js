// JupyterLab loads a prebuilt extension through this object. Ours is plain modules, with no build.
{
  const here = document.currentScript.src;
  const plugin = (name) => ({
    id: `nnlib:${name}`,
    autoStart: true,
    activate: async (app) => (await import(new URL(`${name}.js`, here))).activate(app),
  });
  (window._JUPYTERLAB ??= {}).nnlib = {
    init() {},
    get: async () => () => ({ __esModule: true, default: ["slides", "explorers"].map(plugin) }),
  };
}
