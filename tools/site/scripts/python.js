// Python lives in a worker, which is started when it is first needed and ended to stop a loop.

import { language, shared } from "./page.js";

export class Stopped extends Error {}

const LOADING_STEPS = 4;

export class Python {
  constructor(names) {
    this.names = names.href;
    this.onProgress = () => {};
  }

  start() {
    if (this.worker) return this.ready;
    this.worker = new Worker(new URL("worker.js", shared), { type: "module" });
    this.progress = 0;
    this.worker.onerror = () => this.stop(new Error("The worker did not load."));
    this.worker.onmessage = ({ data }) => {
      if (data.failure) this.stop(new Error(data.failure));
      else if (data.step) this.onProgress((this.progress = data.step / LOADING_STEPS));
      else this.waiting.resolve(data.result);
    };
    this.ready = this.ask({ language, names: this.names });
    this.ready.catch(() => {}); // whoever runs a cell reports it
    return this.ready;
  }

  ask(message) {
    this.worker.postMessage(message);
    return new Promise((resolve, reject) => (this.waiting = { resolve, reject }));
  }

  async run(cell, earlier, source) {
    await this.start();
    return this.ask({ cell, earlier, source });
  }

  stop(reason = new Stopped()) {
    this.worker?.terminate();
    this.worker = null;
    this.waiting?.reject(reason);
  }
}
