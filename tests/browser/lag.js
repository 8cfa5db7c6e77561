// Hands the page one frame at a time, as a slow network would, so that every state between two frames gets drawn.
(lag) => {
  const later = setTimeout.bind(window);
  let line = Promise.resolve();
  window.WebSocket = class extends WebSocket {
    onmessage = null;
    onclose = null;
    constructor(url) {
      super(url);
      for (const type of ["message", "close"])
        this.addEventListener(type, (event) => {
          line = line.then(() => new Promise((done) => later(done, lag))).then(() => this[`on${type}`]?.(event));
        });
    }
  };
}
