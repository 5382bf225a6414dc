// A seeded program of timers, frames, observers and animations, which logs every callback that it gets.
// Its stages run one after another, and each asks only for orders that Chrome keeps however busy the machine is.

const log = [];
const say = (...parts) => log.push(parts.join(" "));

let state = Number(new URLSearchParams(location.search).get("seed"));
function random(below) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return (state >>> 8) % below;
}
const pick = (...choices) => choices[random(choices.length)];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const frame = () => new Promise(requestAnimationFrame);
const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
const rect = (box) => box && [box.x, box.y, box.width, box.height].map((length) => length.toFixed(1)).join();

async function rest() {
  for (let frames = 0; frames < 4; frames++) await frame();
  await sleep(20);
}

function box(style, parent = document.body) {
  const element = parent.appendChild(document.createElement("div"));
  Object.assign(element.style, style);
  return element;
}

/** A callback that logs, queues a microtask, and may cancel a later callback or throw. */
function callback(name, cancelLater) {
  const deed = pick("", "", "cancel", "throw");
  return function (...args) {
    say(name, this === window, args.map((arg) => (typeof arg === "string" ? arg : typeof arg)));
    queueMicrotask(() => say(name, "microtask"));
    if (deed === "cancel") cancelLater();
    if (deed === "throw") throw new Error(name);
  };
}

addEventListener("error", (event) => say("error", event.message));

const stages = {
  async timers() {
    const delays = times(8, () => pick(-5, 0, 0, 2, 7, 7, 15)).sort((a, b) => a - b);
    const ids = delays.map((delay, i) => {
      const cancel = () => pick(clearTimeout, clearInterval)(ids[i + 2]);
      return setTimeout(callback(`timer ${i}`, cancel), pick(delay, String(delay)), "a", `b${i}`);
    });
    await sleep(15);
  },

  async interval() {
    let left = 2 + random(4);
    await new Promise((resolve) => {
      const tick = (word) => {
        say("tick", word, left);
        if (--left) return;
        clearInterval(id);
        resolve();
      };
      const id = setInterval(tick, pick(0, 5, 20), "word");
    });
    await sleep(45);
  },

  async tasks() {
    const controller = new TaskController({ priority: "background" });
    const tasks = times(6, (i) => {
      const options = pick({}, { priority: "user-blocking" }, { priority: "background" }, { signal: controller.signal });
      const fails = !random(4);
      const task = () => {
        say("task", i);
        if (fails) throw new Error(`task ${i}`);
        return i;
      };
      return scheduler.postTask(task, options);
    });
    if (random(2)) controller.abort("no longer");
    for (const { value, reason } of await Promise.allSettled(tasks)) say("task gave", value, reason);
    say(await scheduler.postTask(() => "delayed task", { delay: 10 }));
  },

  async idle() {
    const ids = times(4, (i) =>
      requestIdleCallback((deadline) => {
        say("idle", i, deadline instanceof IdleDeadline, deadline.didTimeout, deadline.timeRemaining() <= 50);
      }),
    );
    cancelIdleCallback(ids[random(4)]);
    // Chrome gives a cross-site frame idle time only between frames.
    let isIdle = false;
    requestIdleCallback(() => {
      isIdle = true;
    });
    while (!isIdle) await frame();
  },

  async frames() {
    const stamps = new Set();
    const ids = times(pick(3, 6, 120), (i) => {
      const run = callback(`frame ${i}`, () => cancelAnimationFrame(ids[i + 1]));
      return requestAnimationFrame((time) => {
        stamps.add(time);
        if (i === 0) requestAnimationFrame((later) => say("next frame", later > time));
        run.call(window, time);
      });
    });
    await rest();
    say("stamps", stamps.size);
  },

  async resize() {
    const outer = box({
      width: `${100 + random(100)}.5px`,
      height: "60px",
      padding: `${random(9)}px`,
      border: `${random(4)}px solid`,
      boxSizing: pick("content-box", "border-box"),
      overflow: pick("visible", "hidden", "scroll"),
      transform: pick("none", "scale(0.5)"),
    });
    const inner = box({ width: "50%", display: pick("block", "block", "inline", "none") }, outer);
    const observe = (name, target, options, then) => {
      const observer = new ResizeObserver(function (entries, given) {
        for (const { contentRect, borderBoxSize } of entries) {
          const [{ inlineSize, blockSize }] = borderBoxSize;
          say(name, rect(contentRect), inlineSize.toFixed(1), blockSize.toFixed(1), this === given);
        }
        then?.();
      });
      observer.observe(target, options);
      return observer;
    };
    let height = 0;
    const grow = () => Object.assign(inner.style, { height: `${++height}px` });
    const observers = [
      observe("outer", outer, { box: pick("content-box", "border-box") }, grow),
      observe("inner", inner),
    ];
    requestAnimationFrame(() => say("frame before resize"));
    await rest();
    for (const change of [{ width: "80px" }, { padding: "10px" }, { display: "none" }, { display: "block" }]) {
      Object.assign(outer.style, change);
      await rest();
    }
    observers[0].unobserve(outer);
    observers[1].disconnect();
    outer.style.width = "90px";
    await rest();
    outer.remove();
  },

  async intersection() {
    const scroller = box({ height: "100px", width: "200px", overflow: "auto", position: pick("static", "relative") });
    box({ height: `${100 + random(150)}px` }, scroller);
    const target = box({ height: "80px", width: "50px", position: pick("static", "static", "absolute") }, scroller);
    box({ height: "400px" }, scroller);
    const heard = [];
    const observers = times(3, (i) => {
      const options = {
        root: pick(null, scroller),
        rootMargin: pick("0px", "30px", "-10px 0px", "20% 0px"),
        threshold: pick(0, 0.5, 1, [0, 0.25, 0.75, 1]),
      };
      const hear = ([entry]) => {
        const { isIntersecting, intersectionRatio, intersectionRect, rootBounds } = entry;
        const ratio = intersectionRatio.toFixed(2);
        const bounds = isIntersecting && [rect(intersectionRect), rect(rootBounds)];
        heard.push(["observer", i, entry instanceof IntersectionObserverEntry, isIntersecting, ratio, bounds]);
      };
      const observer = new IntersectionObserver(hear, options);
      observer.observe(target);
      return observer;
    });
    scroller.addEventListener("scroll", () => say("scroll", scroller.scrollTop));
    for (const top of [0, 43, 121, 187, 333]) {
      if (random(2)) scroller.scrollTop = top;
      else scroller.scrollTo(0, top);
      requestAnimationFrame(() => say("frame after scroll"));
      await rest();
      // Chrome calls the observers of one frame in no fixed order.
      for (const parts of heard.splice(0).sort()) say(...parts);
    }
    for (const observer of observers) observer.disconnect();
    scroller.remove();
  },

  async transition() {
    const element = box({ width: "10px", transition: `width ${pick(30, 80)}ms ${pick(0, 40)}ms` });
    for (const type of ["transitionrun", "transitionstart", "transitionend", "transitioncancel"]) {
      element.addEventListener(type, (event) => say(type, event.propertyName, type === "transitionend" && event.elapsedTime));
    }
    await rest();
    element.style.width = "90px";
    await once(element, "transitionend");
    say("width", element.offsetWidth);
    element.style.transition = "width 60s";
    element.style.width = "10px";
    await once(element, "transitionstart");
    element.style.display = "none";
    await once(element, "transitioncancel");
    element.remove();
  },

  async animation() {
    const element = box({ animation: `fade ${pick(40, 90)}ms ${pick(0, 30)}ms ${pick("none", "forwards")}` });
    for (const type of ["animationstart", "animationend"]) {
      element.addEventListener(type, (event) => say(type, event.animationName, event.elapsedTime.toFixed(2)));
    }
    await once(element, "animationend");
    const scripted = element.animate({ width: ["0px", "50px"] }, { duration: pick(1, 60), fill: "forwards" });
    if (random(2)) scripted.startTime = performance.now();
    scripted.finished.then(() => say("finished", element.offsetWidth));
    await once(scripted, "finish");
    say("finish", scripted.playState);
    await rest();
    element.remove();
  },

  async viewTransition() {
    const transition = document.startViewTransition(() => say("update"));
    say("transition begun", transition instanceof ViewTransition);
    for (const name of ["updateCallbackDone", "ready", "finished"]) transition[name].then(() => say(name));
    await transition.finished;
  },

  async dialog() {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.show();
    dialog.close("answer");
    await once(dialog, "close");
    say("closed", dialog.returnValue);
    dialog.remove();
  },
};

async function run() {
  // These come from the document's first script, before any word from the extension.
  await Promise.all([frame(), sleep(10), once(window, "load")]);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("@keyframes fade { to { opacity: 0 } }");
  document.adoptedStyleSheets = [sheet];
  const order = Object.keys(stages).map((name) => [random(1000), name]);
  for (const [, name] of order.sort(([a], [b]) => a - b)) {
    say("stage", name);
    await stages[name]();
  }
  top.postMessage(log, "*");
}

run();
