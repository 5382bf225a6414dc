// Generated from the declarations by scripts/generate.sh.

declare global {
  const browser: Browser;
  /** What browser_script's args, or the command line, gave. */
  const args: Record<string, unknown>;
  function sleep(ms: number): Promise<void>;
}

export interface Browser extends Tools {
  /**
   * Runs work for each item in a few scratch tabs at once: 6 unless tabs says otherwise, and at most 8. The results keep
   * the list's order. An item whose work throws gives {error}.
   */
  each<Item, Result>(
    list: Iterable<Item>,
    work: (item: Item, tab: ScratchTab, index: number) => Result | Promise<Result>,
    options?: { tabs?: number },
  ): Promise<Array<Result | { error: FaultError & { line?: number } }>>;
}

export interface ScratchTab extends Tools {
  handle: string;
}

/** A call that fails throws an Error with the fields of a FaultError, its notes, and in result how far it got. */
export type Answer<Result> = Promise<Result extends string ? Result : Result & Beside>;

/** These can be read from a result, but stay out of what a script returns. */
export interface Beside {
  /** What happened beside the call, such as a dialog, a download or the writes that it sent. */
  notes: string[];
  /** What include asked for. */
  sections?: Array<{ name: string; result?: unknown; error?: FaultError }>;
}

export interface Tools {
  /** Manage tabs. new opens a background tab of your own. select takes a listed tab, the person's too, and makes it current; release gives it back. show brings a tab to the front, which interrupts the person. handoff asks them for what only they can do, such as a second factor or to point at elements, and waits. */
  tabs(args: {
    /** status gives versions, browsers and held tabs */
    action: "list" | "new" | "select" | "release" | "close" | "show" | "handoff" | "status";
    /** The tab to act on. select needs it; other actions default to the current tab */
    tab?: string;
    /** For new: the address to open */
    url?: string;
    /** For new: which browser, when several are connected */
    browser?: string;
    /** select: take it from another agent. close: even if input is lost */
    force?: boolean;
    /** For handoff: what the person is asked to do */
    message?: string;
    /** For handoff: the person picks elements and adds a note. Gives refs, components, source lines and a crop */
    point?: boolean;
    /** For handoff: how long to wait. Default 10 minutes */
    timeoutMs?: number;
    /** For list: words of a title or URL, or /regex/ */
    filter?: string;
    /** For list: which page of 50 tabs. Default 1 */
    page?: number;
  }): Answer<BrowserTabPage | BrowserStatus | ToolsVisited | InspectPointing | string>;
  /** Open a URL, or go back, forward or reload, and get a short snapshot. Opens a background tab if you have none. */
  navigate(args?: {
    /** An address, or a /path on this site, which goes through a Vue router */
    url?: string;
    /** Given instead of url */
    action?: "back" | "forward" | "reload";
    /** For reload: bypass the cache */
    ignoreCache?: boolean;
    /** Default: until the page has settled */
    waitUntil?: "commit" | "domcontentloaded" | "load" | "networkidle";
    /** Runs before the page's scripts; needs advanced mode */
    initScript?: string;
    /** If the page asks to stay; accept leaves */
    handleBeforeUnload?: "accept" | "dismiss";
    /** Even if it loses the person's input or resends a form */
    force?: boolean;
    /** How long to wait. Default: --navigation-timeout-ms */
    timeoutMs?: number;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ToolsVisited>;
  /** Read the page, with its frames, as a tree of roles, names, states and refs. Cheaper than a screenshot. */
  snapshot(args?: {
    /** interactive: controls only. diff: changes since you last looked. outline: headings and landmarks */
    mode?: "full" | "interactive" | "diff" | "outline";
    /** Only this element's subtree */
    target?: string;
    /** Only what is on screen */
    viewport?: boolean;
    /** Add x,y,width,height */
    boxes?: boolean;
    /** The component tree instead, with props and lines */
    components?: boolean;
    /** The most text in the reply. Default 20000 */
    maxChars?: number;
    /** Save all of the text to this file instead */
    filePath?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<SnapshotRendering | SnapshotChanges | FrameworkTree | ToolsSavedText>;
  /** Search the page's snapshot, and get the matches with their refs and paths. */
  find(args?: {
    /** Words in any case, or /regex/ */
    text?: string;
    /** Only elements with this role, such as button */
    role?: string;
    /** Search only inside this */
    target?: string;
    /** The most matches to list. Default 20 */
    limit?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<SnapshotFound>;
  /** Read the page's main content, an element's, all of a field or editor, or a PDF's text. */
  read(args?: {
    /** Default markdown. table: all rows of a table, grid or cards */
    format?: "markdown" | "text" | "html" | "table";
    /** Read this element instead of the main content */
    target?: string;
    /** Fetch this instead, signed in, without leaving the page */
    url?: string;
    /** Of a text over maxChars */
    page?: number;
    /** The most text in the reply. Default 20000 */
    maxChars?: number;
    /** Save all of it to this file instead. A table is saved as CSV if the name ends in .csv, and otherwise as JSON */
    filePath?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ReadContent | ReadTable | ToolsSavedText>;
  /** Click an element, or a point. */
  click(args?: {
    /** An element: a ref such as e12, a CSS selector, role=button[name="Save"] or text=Save */
    target?: string;
    /** With y, instead of target: CSS pixels from the viewport's left */
    x?: number;
    /** With x: CSS pixels from the viewport's top */
    y?: number;
    /** The mouse button. Default left */
    button?: "left" | "middle" | "right";
    /** 2 is a double click. Default 1 */
    clickCount?: number;
    /** Keys to hold during the click */
    modifiers?: Array<"Alt" | "Control" | "Meta" | "Shift">;
    /** From the target's top left */
    position?: {
      /** CSS pixels from the left */
      x: number;
      /** CSS pixels from the top */
      y: number;
    };
    /** Even if covered or disabled */
    force?: boolean;
    /** Click beside the target, to dismiss it */
    outside?: boolean;
    /** Touch instead of mouse */
    tap?: boolean;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Type into a field or editor, replacing its content, and read it back. */
  type(args: {
    /** The field or editor. Without one, the text goes in at the caret and replaces only the selection */
    target?: string;
    /** The text to type */
    text: string;
    /** Then press Enter */
    submit?: boolean;
    /** Keep what is there */
    append?: boolean;
    /** Words that occur once in the target, and alone are replaced */
    select?: string;
    /** The pause between keys */
    delayMs?: number;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Fill text, select, checkbox, radio, date, range and colour fields, with a result for each. */
  fillForm(args: {
    /** The fields to fill, in order */
    fields: Array<{
      /** An element: a ref such as e12, a CSS selector, role=button[name="Save"] or text=Save */
      target: string;
      /** Text, an option's label, true or false, 2026-12-31, #3366ff */
      value?: string;
      /** For a multiple select */
      values?: Array<string>;
    }>;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Press a key. */
  pressKey(args: {
    /** Such as Enter, Escape, ArrowDown, a or ControlOrMeta+b */
    key: string;
    /** Focus this first */
    target?: string;
    /** Words that occur once in the target, to select first */
    select?: string;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Move the pointer over an element, or a point. */
  hover(args?: {
    /** An element: a ref such as e12, a CSS selector, role=button[name="Save"] or text=Save */
    target?: string;
    /** With y, instead of target: CSS pixels from the viewport's left */
    x?: number;
    /** With x: CSS pixels from the viewport's top */
    y?: number;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Drag from one element or point to another. */
  drag(args: {
    /** A target, or x,y */
    from: string;
    /** A target, or x,y */
    to: string;
    /** Touch instead of mouse */
    touch?: boolean;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Scroll the page, or whatever really scrolls in it, by a screen or by pixels. Says when it is at the end. */
  scroll(args?: {
    /** Alone: bring it into view. Otherwise: what to scroll */
    target?: string;
    /** Scroll by most of a screen, or to the top or bottom */
    direction?: "up" | "down" | "left" | "right" | "top" | "bottom";
    /** CSS pixels to the right; negative is left */
    dx?: number;
    /** CSS pixels down; negative is up */
    dy?: number;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Give the page files or folders, up to 50 MiB. No picker opens. */
  uploadFile(args?: {
    /** A file input, its button or a drop zone. Default: the picker last asked for */
    target?: string;
    /** Files or folders to read from disk */
    paths?: Array<string>;
    /** Files made on the spot */
    data?: Array<{
      /** The file's name. Without one, the item is data to drop */
      name?: string;
      /** Default: by the name's extension, or else the content */
      mimeType?: string;
      /** The content, as text */
      text?: string;
      /** The content in base64, instead of text */
      base64?: string;
    }>;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Answer the open alert, confirm, prompt or beforeunload, or else set the answer to the next. Unset, it is dismissed. */
  handleDialog(args: {
    /** accept is OK, and dismiss is Cancel */
    action: "accept" | "dismiss";
    /** The answer to a prompt */
    text?: string;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActReport>;
  /** Wait until all that is given holds, and get what changed. */
  waitFor(args?: {
    /** Whole words that must be visible, in any frame */
    text?: string;
    /** Whole words that must no longer be visible */
    textGone?: string;
    /** The element that must reach state */
    target?: string;
    /** Of target. Default visible */
    state?: "visible" | "hidden" | "attached" | "detached" | "enabled" | "disabled";
    /** Part of the tab's address, or /regex/ */
    url?: string;
    /** JavaScript, until truthy */
    expression?: string;
    /** hotUpdate: your edit is in the page. appReady: the app has rendered */
    until?: "networkIdle" | "hotUpdate" | "appReady";
    /** A fixed pause */
    timeMs?: number;
    /** How long to wait. Default: --element-timeout-ms */
    timeoutMs?: number;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ToolsWaited>;
  /** Run JavaScript in the page and get its value as JSON. Promises are awaited. */
  eval(args: {
    /** An expression, statements or a function. It gets the target as element */
    expression: string;
    /** The element that the script gets as element */
    target?: string;
    /** How long to wait for the value. Default: --element-timeout-ms */
    timeoutMs?: number;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<EvalValue>;
  /** Take a screenshot of the tab without raising it: the viewport, an element, a region or the full page. To read or act, a snapshot is cheaper. */
  screenshot(args?: {
    /** One element: far cheaper than the page */
    target?: string;
    /** A part of the viewport: x,y,width,height */
    region?: string;
    /** The whole page or, with target, all that the element scrolls */
    fullPage?: boolean;
    /** Draw each control's ref */
    labels?: boolean;
    /** Load this page instead of using the current one */
    url?: string;
    /** Wait this long first, for what the page draws late */
    settleMs?: number;
    /** 390x844, mobile or tablet: loads a copy of the page at that size */
    viewport?: string;
    /** Default: by filePath, or else png unless jpeg is much smaller */
    format?: "png" | "jpeg" | "webp" | "pdf";
    /** For jpeg and webp. Default 80 */
    quality?: number;
    /** Default: css, or device for a file */
    scale?: "css" | "device";
    /** Save it at full size instead; the extension picks the format */
    filePath?: string;
    /** A strip, to numbered files */
    frames?: number;
    /** Between frames. Default 250 */
    intervalMs?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ScreenshotPhoto | ScreenshotStrip | ScreenshotPDF>;
  /** Run several tool calls in order, up to the first failure. */
  batch(args: {
    /** The calls to make, in order */
    steps: Array<{
      /** The name of the tool to call */
      tool: string;
      /** Its arguments, as a JSON object */
      args?: unknown;
      /** A pause before it */
      delayMs?: number;
    }>;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<StepsLog>;
  /** What the page and its frames logged and threw, with stacks, newest first. */
  getConsoleLogs(args?: {
    /** This and more severe */
    level?: "debug" | "log" | "info" | "warn" | "error";
    /** last: only what is new since your last call */
    since?: "start" | "last";
    /** Also the two pages before */
    includePreserved?: boolean;
    /** The most entries on a page of the list. Default 50 */
    limit?: number;
    /** Which page of the list. Default 1 */
    page?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<LogsListOfLine>;
  /** The page's requests and what became of each, newest first. */
  networkRequests(args?: {
    /** Part of the method, URL or result */
    filter?: string;
    /** Only requests of these types. fetch and xhr each select both */
    resourceTypes?: Array<"document" | "fetch" | "xhr" | "script" | "stylesheet" | "image" | "font" | "media" | "websocket" | "other">;
    /** Also the two pages before */
    includePreserved?: boolean;
    /** Save them as HAR instead */
    filePath?: string;
    /** Do not redact credentials */
    revealValues?: boolean;
    /** The most entries on a page of the list. Default 50 */
    limit?: number;
    /** Which page of the list. Default 1 */
    page?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<LogsListOfRequest | ToolsArchived>;
  /** One request's headers and body; the response's body too if it was made in advanced mode. */
  getNetworkRequest(args?: {
    /** Its # in the list */
    requestId?: number;
    /** Instead of requestId: part of the address. The newest match is taken */
    url?: string;
    /** Do not redact credentials */
    revealValues?: boolean;
    /** Save the response's body */
    filePath?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<LogsDetail>;
  /** What failed without being logged: CSP, CORS, failed and 4xx/5xx requests, deprecations, interventions; in advanced mode also cookies and mixed content. */
  issues(args?: {
    /** Run axe-core instead */
    audit?: "a11y";
    /** Also the two pages before */
    includePreserved?: boolean;
    /** The most entries on a page of the list. Default 50 */
    limit?: number;
    /** Which page of the list. Default 1 */
    page?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<LogsListOfIssue | FindingsResult>;
  /** Find why a page is slow: LCP with its cause, FCP, CLS, INP, long tasks, blocking requests. For a load, start with reload and autoStop; for INP, act in advanced mode between start and stop. memory gives the heap's trend. */
  perfTrace(args: {
    /** start and stop record; analyze reads a saved trace; memory watches the heap */
    action: "start" | "stop" | "analyze" | "memory";
    /** Trace a page load */
    reload?: boolean;
    /** For reload. cold, the default, bypasses the cache as a first visit does */
    cache?: "cold" | "warm";
    /** Reload though the person's unsaved input is lost, or a form is sent again */
    force?: boolean;
    /** Stop once loaded, and report */
    autoStop?: boolean;
    /** How long to record, or to watch the heap */
    durationMs?: number;
    /** .json or .json.gz, to save or analyze */
    filePath?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<TraceReport | HeapReport | string>;
  /** Real visitors' vitals from the Chrome UX Report. Sends the URL, without its query, to Google. */
  perfFieldData(args: {
    /** The public page to look up */
    url: string;
    /** Only visitors on this kind of device. Default: all */
    formFactor?: "phone" | "tablet" | "desktop";
  }): Answer<CruxReport>;
  /** Keep the debugger on a tab, for trusted input, response bodies, emulation, mocks and eval under a strict CSP. The person sees its banner, so turn it off when done; that also ends emulation and mocks. */
  advancedMode(args: {
    /** true turns advanced mode on, and false turns it off */
    enable: boolean;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<string>;
  /** Have one tab pretend to be another device, place or network, and read back what its page finds. Options add up until cleared. Needs browser_advanced_mode. Reload for what the server or start-up scripts decide. */
  emulate(args?: {
    /** Screen, touch and user agent: iPhone 15, Pixel 8, iPad Air, mobile, tablet… */
    device?: string;
    /** 390x844, or 390x844@2 */
    viewport?: string;
    /** The User-Agent header and navigator.userAgent */
    userAgent?: string;
    /** JSON object, added to every request of the tab */
    headers?: unknown;
    /** latitude,longitude */
    geolocation?: string;
    /** A language tag, such as de-DE */
    locale?: string;
    /** An IANA name, such as Europe/Berlin */
    timezone?: string;
    /** The value of prefers-color-scheme */
    colorScheme?: "light" | "dark";
    /** The value of prefers-reduced-motion */
    reducedMotion?: "reduce" | "no-preference";
    /** The value of forced-colors */
    forcedColors?: "active" | "none";
    /** The value of prefers-contrast */
    contrast?: "more" | "less" | "no-preference";
    /** The CSS media type */
    media?: "screen" | "print";
    /** Cut off or slow down the network */
    network?: "offline" | "slow-3g" | "slow-4g" | "fast-4g";
    /** How many times slower the CPU runs */
    cpu?: number;
    /** Names of options to take off, or all */
    clear?: Array<string>;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<EmulateReport>;
  /** Answer the tab's requests with a scenario or your own response (advanced mode). With no arguments: what matched, and what reached the real server. */
  mock(args?: {
    /** Replace any earlier ones; the first match wins */
    mocks?: Array<{
      /** Glob for the whole URL: **\/api/items* */
      urlPattern: string;
      /** A preset answer */
      scenario?: "empty" | "error" | "unauthorized" | "notFound" | "slow" | "malformed" | "offline";
      /** The response's HTTP status */
      status?: number;
      /** The response's body: text, or any JSON value */
      body?: unknown;
      /** The response's headers, as a JSON object */
      headers?: unknown;
      /** A pause before the answer */
      delayMs?: number;
      /** Fail the request */
      abort?: boolean;
      /** Answer only this many requests */
      times?: number;
    }>;
    /** Fail every other fetch and XHR */
    blockUnmatched?: boolean;
    /** Remove all mocks */
    clear?: boolean;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ToolsMocking | MockTally | string>;
  /** Cookies and storage of the tab's origin (the person's own; values hidden), or your downloads. state saves the sign-in as a Playwright storage state. */
  storage(args: {
    /** local and session are web storage; state is the sign-in */
    area: "cookies" | "local" | "session" | "downloads" | "state";
    /** Default get; save for state */
    action?: "get" | "set" | "delete" | "save";
    /** The cookie's name or the storage key. set and delete need it */
    key?: string;
    /** For set: the value to store */
    value?: unknown;
    /** Attributes for setting a cookie. Deleting uses only path */
    cookie?: {
      /** Default: / for set, and any path for delete */
      path?: string;
      /** Its lifetime. A new cookie without one ends with the browser */
      maxAgeMs?: number;
      /** Hide it from the page's scripts */
      httpOnly?: boolean;
      /** Send it only over secure connections */
      secure?: boolean;
      /** Whether requests from other sites carry it */
      sameSite?: "Strict" | "Lax" | "None";
    };
    /** Show the values */
    revealValues?: boolean;
    /** For state. Default: state.json in the output folder */
    filePath?: string;
    /** The most entries on a page of the list. Default 50 */
    limit?: number;
    /** Which page of the list. Default 1 */
    page?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<StorageListing | StorageSaved | string>;
  /** Record a load, an animation or steps, and get only the frames that changed, each with its region and what was logged before it. With url, viewport or mocks it records a fresh load in a scratch tab; otherwise your page as it is. */
  capture(args?: {
    /** Default 3000, or as long as the steps */
    durationMs?: number;
    /** Calls to make while recording */
    steps?: Array<{
      /** The name of the tool to call */
      tool: string;
      /** Its arguments, as a JSON object */
      args?: unknown;
      /** A pause before it */
      delayMs?: number;
    }>;
    /** Of console (default), network, dom, performance */
    include?: string;
    /** As in browser_mock, for a fresh load. They need no advanced mode */
    mocks?: Array<{
      /** Glob for the whole URL: **\/api/items* */
      urlPattern: string;
      /** A preset answer */
      scenario?: "empty" | "error" | "unauthorized" | "notFound" | "slow" | "malformed" | "offline";
      /** The response's HTTP status */
      status?: number;
      /** The response's body: text, or any JSON value */
      body?: unknown;
      /** The response's headers, as a JSON object */
      headers?: unknown;
      /** A pause before the answer */
      delayMs?: number;
      /** Fail the request */
      abort?: boolean;
      /** Answer only this many requests */
      times?: number;
    }>;
    /** Share of the viewport that a change must span. Default 0.002 */
    sensitivity?: number;
    /** Most frames returned. Default 12 */
    maxFrames?: number;
    /** Between samples. Default 100 */
    intervalMs?: number;
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<Recording>;
  /** Measure targets as drawn, with a numbered picture: box, clipping, font, colours, contrast, spacing, layout against parent and sibling, and component with its line. Without targets: every font, colour and spacing in use, counted. */
  inspect(args?: {
    /** The elements to measure */
    targets?: Array<string>;
    /** CSS properties to trace to their rule and stylesheet */
    styles?: Array<string>;
    /** Without targets: take the inventory of this element only */
    target?: string;
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<Inspection | InspectInventory>;
  /** Compare two pages, or a page and a baseline picture: PASS, FAIL or BLOCKED, with the regions that differ and an overlay. Anti-aliasing is ignored. */
  compare(args: {
    /** A URL, current, or a png, jpg or webp file */
    a: string;
    /** The other side, in the same forms. Default: current */
    b?: string;
    /** Share of pixels that may differ. Default 0 */
    tolerance?: number;
    /** Compare whole pages instead of viewports */
    fullPage?: boolean;
    /** Compare only this element */
    target?: string;
    /** Targets or x,y,width,height to ignore */
    mask?: Array<string>;
    /** Write the page to the file instead */
    updateBaseline?: boolean;
    /** Load this page as the side that is current */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<CompareComparison | CompareBaseline>;
  /** Load the page afresh at several sizes, show them side by side, and name the element behind any horizontal overflow. */
  responsive(args?: {
    /** Sizes or device names. Default: mobile, tablet, 1440x900 */
    viewports?: Array<string>;
    /** Load this page instead of using the current one */
    url?: string;
    /** One more size, or the only one without viewports */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ResponsiveSurvey>;
  /** Find accessibility barriers, worst first. axe: axe-core in every frame. keyboard: real Tab presses. screenReader: names and reading order. matrix: axe on other screens and themes. No result proves a page accessible. */
  auditAccessibility(args?: {
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** Default axe */
    checks?: Array<"axe" | "keyboard" | "screenReader" | "matrix">;
    /** axe's, such as best-practice. Default: WCAG 2.0-2.2, section508 */
    tags?: Array<string>;
    /** Only these axe rules */
    withRules?: Array<string>;
    /** axe rules to leave out */
    disableRules?: Array<string>;
    /** CSS selectors of the only parts to check */
    includeSelectors?: Array<string>;
    /** CSS selectors of parts to leave out */
    excludeSelectors?: Array<string>;
    /** Default true: list what axe cannot decide */
    includeIncomplete?: boolean;
    /** For matrix: a device, 390x844, dark, forcedColors, reducedMotion, zoom200; join with + */
    variants?: Array<string>;
    /** Tab stops or names to check */
    maxElements?: number;
    /** Add a numbered picture */
    annotate?: boolean;
    /** The most elements listed for each rule. Default 10 */
    maxNodes?: number;
    /** An earlier report, to tell what is new */
    baseline?: string;
    /** Save the JSON report here */
    filePath?: string;
    /** The most rules on a page of the report. Default 20 */
    limit?: number;
    /** Which page of the list. Default 1 */
    page?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<FindingsResult>;
  /** Crawl a site with the person's sign-in and run axe-core on each page. Findings are grouped across pages, and saved as JSON and HTML. */
  auditSite(args?: {
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** How pages are found. Default links */
    strategy?: "links" | "nav" | "sitemap" | "provided";
    /** The pages or sitemaps */
    urls?: Array<string>;
    /** How many links away to crawl. Default 2 */
    maxDepth?: number;
    /** The most pages to crawl. Default 25 */
    maxPages?: number;
    /** Regexes, added to sign-out and delete links; !regex exempts */
    excludePathPatterns?: Array<string>;
    /** axe's, such as best-practice. Default: WCAG 2.0-2.2, section508 */
    tags?: Array<string>;
    /** Only these axe rules */
    withRules?: Array<string>;
    /** axe rules to leave out */
    disableRules?: Array<string>;
    /** CSS selectors of the only parts to check */
    includeSelectors?: Array<string>;
    /** CSS selectors of parts to leave out */
    excludeSelectors?: Array<string>;
    /** Default true: list what axe cannot decide */
    includeIncomplete?: boolean;
    /** The most elements listed for each rule. Default 10 */
    maxNodes?: number;
    /** An earlier report, to tell what is new */
    baseline?: string;
    /** Save the JSON report here */
    filePath?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<FindingsResult>;
  /** Check the rendered page as a search engine and a link preview take it: indexing, robots.txt, title, share card, headings, JSON-LD. */
  auditSeo(args?: {
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** The crawler's name in robots.txt. Default Googlebot */
    userAgent?: string;
    /** Add lab vitals */
    performance?: boolean;
    /** Default true: a numbered picture */
    annotate?: boolean;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<FindingsResult>;
  /** Find broken links, resources and #fragments, and bad redirects. The page's own origin is checked with the person's sign-in, others without cookies. */
  auditLinks(args?: {
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** Check only the links inside this element */
    target?: string;
    /** Also check pages this many links away */
    depth?: number;
    /** Also check other origins. Default true */
    external?: boolean;
    /** Also check images, scripts and the like. Default true */
    resources?: boolean;
    /** The most requests open at once. Default 8 */
    concurrency?: number;
    /** The most addresses to check. Default 500 */
    maxLinks?: number;
    /** The most pages to crawl. Default 25 */
    maxPages?: number;
    /** Regexes, added to sign-out and delete links; !regex exempts */
    excludePathPatterns?: Array<string>;
    /** Default true: a numbered picture */
    annotate?: boolean;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<FindingsResult>;
  /** Fill forms with awkward data, each strategy on a fresh load, and report validation, truncation, errors and injected script. Can change data: local sites only. */
  auditForms(args?: {
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** A CSS selector of the only part to audit */
    target?: string;
    /** The kinds of data to try. Default: valid, empty, special_chars, rtl_arabic */
    strategies?: Array<"valid" | "empty" | "maxlength" | "special_chars" | "rtl_arabic" | "numbers_only" | "spaces_only" | "boundary" | "xss">;
    /** Also send each form */
    submit?: boolean;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<FindingsResult>;
  /** Click all that looks clickable, and report what does nothing or breaks. Can delete data: local sites only. */
  auditDeadClicks(args?: {
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** A CSS selector of the only part to audit */
    target?: string;
    /** A CSS selector of what must not be clicked */
    exclude?: string;
    /** The most elements to click. Default 40 */
    maxElements?: number;
    /** Least wait for a reaction. Default 300 */
    settleMs?: number;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<FindingsResult>;
  /** Load the page in both directions, and report what failed to mirror. */
  auditRtl(args?: {
    /** Load this page instead of using the current one */
    url?: string;
    /** Load a copy at this size: 390x844, or a name such as mobile or tablet */
    viewport?: string;
    /** First wait until this target is visible */
    waitFor?: string;
    /** Then wait this much longer, for what the page draws late */
    settleMs?: number;
    /** A CSS selector of the only part to audit */
    target?: string;
    /** A CSS selector of parts to leave out */
    exclude?: string;
    /** attribute (default), class:NAME, locale:ar or the RTL page's URL */
    trigger?: string;
    /** Replace the text with Arabic letters. Default true */
    injectArabic?: boolean;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<FindingsResult>;
  /** Run a test. start logs every call in its tabs, step labels those that follow, and end gives the verdict and writes HTML and JUnit reports, a replayable flow and a Playwright test. A false assertion, failed action or timed-out wait fails it. */
  session(args: {
    /** start and end a session, begin a step, or list the sessions */
    action: "start" | "step" | "end" | "list";
    /** Names the session or step */
    label?: string;
    /** For start: the page to open. Default: stay in the current tab */
    url?: string;
    /** Also what the person does in its tab */
    record?: boolean;
    /** In a new signed-out browser; the options below imply it */
    isolated?: boolean;
    /** For start: an error that a page does not catch fails the session, and its flow */
    failOnErrors?: boolean;
    /** A device to emulate, such as iPhone 15 */
    device?: string;
    /** A size, such as 390x844 */
    viewport?: string;
    /** The value of prefers-color-scheme */
    colorScheme?: "light" | "dark";
    /** A language tag, such as de-DE */
    locale?: string;
    /** An IANA name, such as Europe/Berlin */
    timezone?: string;
    /** A saved sign-in's file */
    storageState?: string;
    /** A configured account, or ephemeral:NAME */
    actor?: string;
    /** With several sessions open: a tab of the one that is meant */
    tab?: string;
  }): Answer<SessionStarted | SessionEnded | SessionListing | string>;
  /** Check that all that is given holds within seconds. */
  assert(args?: {
    /** An element: a ref such as e12, a CSS selector, role=button[name="Save"] or text=Save */
    target?: string;
    /** The state that target must be in. Default for a target alone: visible */
    state?: "visible" | "hidden" | "attached" | "detached" | "enabled" | "disabled" | "checked" | "unchecked";
    /** Whole words in it, or the page */
    text?: string;
    /** What the target field holds */
    value?: string;
    /** Texts in it, in order */
    items?: Array<string>;
    /** text or items must be all of the element's text, in the same case */
    exact?: boolean;
    /** How many of target's matches are in the state, by default visible */
    count?: number;
    /** Part of the tab's address, or /regex/ */
    url?: string;
    /** Truthy JavaScript */
    expression?: string;
    /** Only record a failure */
    soft?: boolean;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<WaitAssertion>;
  /** Start a dev server and wait until its port answers, see its output, or stop it. It ends when you leave. */
  devServer(args: {
    /** status shows a server's output */
    action: "start" | "stop" | "status";
    /** For the shell, such as npm run dev */
    command?: string;
    /** Where it will listen */
    port?: number;
    /** The folder to run it in. Default: the working directory */
    cwd?: string;
    /** More environment variables, each NAME=value */
    env?: Array<string>;
    /** How long start waits for the port. Default 30000 */
    timeoutMs?: number;
  }): Answer<string>;
  /** List or call the tools that a page offers through WebMCP. */
  pageTool(args?: {
    /** Without it, the list with schemas */
    name?: string;
    /** A JSON object */
    args?: unknown;
    /** Sections to add to the reply, separated by commas, such as snapshot, console */
    include?: string;
    /** A tab's handle, such as t3. Default: the current tab */
    tab?: string;
  }): Answer<ActPageTools | ActToolReport>;
}

/** Field is the result for one field. */
export interface ActField {
  element: string;
  outcome: string;
  /** Detail ends a sentence about the element: what it holds, if that is not simply what was given. */
  detail?: string;
}

/** PageTools are those that a page offers through WebMCP. */
export interface ActPageTools {
  tools: WirePageTool[];
  /** LacksWebMCP is set if the browser gives this page no way to offer any. */
  lacksWebMCP?: boolean;
}

/** Report is what was done, and what the page made of it. */
export interface ActReport {
  outcome: string;
  did?: string;
  fields?: ActField[];
  /** Reacted is false when nothing at all came of the action. */
  reacted: boolean;
  changes?: SnapshotChanges;
  /** Screen is the last lines of a terminal that draws on a canvas. */
  screen?: string[];
  warnings?: string[];
}

/** ToolReport is a Report with what a page's tool returned. */
export interface ActToolReport {
  outcome: string;
  did?: string;
  fields?: ActField[];
  /** Reacted is false when nothing at all came of the action. */
  reacted: boolean;
  changes?: SnapshotChanges;
  /** Screen is the last lines of a terminal that draws on a canvas. */
  screen?: string[];
  warnings?: string[];
  /** Value is JSON if the tool's text was, and otherwise that text. */
  value?: unknown;
}

/** ConnectedBrowser is one browser in a Status. */
export interface BrowserConnectedBrowser {
  name: string;
  versions: WireVersions;
  /** ID is random and stays with the browser profile. */
  id: string;
  /** Browser is the brand and major version, such as "Chromium 156". */
  browser: string;
  /** Reloading is set when the extension has found a newer copy of itself on disk, and is about to drop the link. */
  reloading?: boolean;
  /** Current is the agent's current tab, if it has one here. */
  current?: number;
}

/** ListedTab is a tab of any connected browser. */
export interface BrowserListedTab {
  handle: string;
  browser: string;
  current?: boolean;
  /** Tab is the number in the tab's handle. It outlives Chrome's own id and is never used twice in a profile. */
  tab: number;
  url: string;
  title: string;
  /** Holder names the agent that holds the tab; Mine is set when that is the one asking. */
  holder?: string;
  mine?: boolean;
  /** Own is set when an agent opened the tab, not the person. */
  own?: boolean;
  /** Front is set for the active tab of a window that is not minimised. */
  front?: boolean;
  /** Behind is set for the active tab of a window that does not have the focus. */
  behind?: boolean;
  discarded?: boolean;
  frozen?: boolean;
  advanced?: boolean;
  /** Debugger is why the debugger is attached, if it is. */
  debugger?: string;
  dialog?: WireDialog;
  /** Now is the browser's clock, in epoch milliseconds. */
  now?: number;
}

/** Status is the connection, and the tabs that the agent holds. */
export interface BrowserStatus {
  version: string;
  debugger: string;
  browsers: BrowserConnectedBrowser[];
  tabs: BrowserListedTab[];
}

/** TabPage is one page of the tabs that match a filter. */
export interface BrowserTabPage {
  /** Tabs are all that match, unless a page was asked for. */
  tabs: BrowserListedTab[];
  /** Open counts every tab, and Total those that match. */
  open: number;
  total: number;
  page: number;
  pages: number;
}

/** Baseline is a picture that has been saved to compare with later. Saving it is no check, so it has no verdict. */
export interface CompareBaseline {
  /** Name is an address or a path. */
  name: string;
  width?: number;
  height?: number;
  /** Viewport is set for a page, in CSS pixels. */
  viewport?: string;
  path: string;
}

/** Comparison is a verdict with its grounds. */
export interface CompareComparison {
  verdict: string;
  /** Cause is why a comparison is blocked. */
  cause?: string;
  a?: CompareSide;
  b?: CompareSide;
  pixels: number;
  total: number;
  tolerance: number;
  change: PixeldiffChange;
  browser?: string;
  platform: string;
  /** Overlay is set when anything differs, and Actual is the file with the second picture as it was. */
  overlay?: ScreenshotPhoto;
  actual?: string;
  caveats?: string[];
}

/** Side is one of the two pictures. */
export interface CompareSide {
  /** Name is an address or a path. */
  name: string;
  width?: number;
  height?: number;
  /** Viewport is set for a page, in CSS pixels. */
  viewport?: string;
}

/** Report is the 75th percentiles of a page or, failing that, of its origin. Without data for either it has no vitals. */
export interface CruxReport {
  subject: string;
  isOrigin?: boolean;
  formFactor?: string;
  period?: string;
  vitals?: VitalsVital[];
}

/** Report is what a tab pretends, and what its page makes of that. */
export interface EmulateReport {
  emulated: string[];
  /** Page is absent when the page could not be asked, and Unread then says why. */
  page?: WirePerceived;
  unread?: string;
  /** Differences are where the page disagrees. */
  differences?: string[];
}

/** Value is what a script returned. */
export interface EvalValue {
  /** Value is absent for undefined, as is JSON, which has it as text. */
  value?: unknown;
  json?: string;
  truthy: boolean;
  cut?: boolean;
}

/** Code is the stable part of a failure. Programs match on it. */
export type FaultCode = "BAD_ARGS" | "NO_BROWSER" | "TAB_GONE" | "TAB_CLAIMED" | "STALE_REF" | "NOT_FOUND" | "AMBIGUOUS" | "NOT_ACTIONABLE" | "PARTLY_DONE" | "DIALOG_OPEN" | "NAVIGATION_FAILED" | "PAGE_CHANGED" | "RESTRICTED_PAGE" | "BUILD_ERROR" | "SCRIPT_ERROR" | "ADVANCED_MODE_REQUIRED" | "DEBUGGER_UNAVAILABLE" | "CAPTURE_STALLED" | "POLICY_DENIED" | "APPROVAL_PENDING" | "LIMIT_EXCEEDED" | "TIMEOUT" | "CANCELLED" | "OUTCOME_UNKNOWN" | "ASSERTION_FAILED" | "ENVIRONMENT_NOT_ALLOWLISTED" | "DRIVER_UNAVAILABLE" | "ACCOUNT_NOT_CONFIGURED" | "INTERNAL";

/** Error is a failure with a code. Its message gives the value, the cause and the next step, in whole sentences. */
export interface FaultError {
  code: FaultCode;
  message: string;
  /** RefusedCommand is the DevTools Protocol command that Chrome received and answered with an error, if that is the cause. */
  refusedCommand?: string;
}

/** Comparison counts instances against an earlier report. */
export interface FindingsComparison {
  new: number;
  known: number;
  /** Gone were in the baseline and were not found now, whether they were mended or not looked at. */
  gone: number;
}

/** Element is where in a page a finding is. */
export interface FindingsElement {
  /** Ref is empty if the element was in a scratch tab. */
  ref?: string;
  /** Role is the tag of an element that has none. */
  role: string;
  name?: string;
  selector: string;
  /** Frame is the address of its frame, unless that is the top one. */
  frame?: string;
  box: WireRect;
  /** Key is the same for the same element on another page, or in another run. */
  key: string;
}

/** Finding is a rule with every place that breaks it. */
export interface FindingsFinding {
  rule: string;
  severity: string;
  /** Title says what is wrong, without a full stop. Fix is whole sentences. */
  title: string;
  fix?: string;
  /** Help is the address of more guidance. */
  help?: string;
  instances: FindingsInstance[];
}

/** Instance is one place that breaks a rule. One with neither an Element nor a Detail is the page as a whole. */
export interface FindingsInstance {
  element?: FindingsElement;
  detail?: string;
  /** Pages are those that have it, in an audit of several. */
  pages?: string[];
  /** Known is set if the baseline has it too. */
  known?: boolean;
  /** Mark is its number on the picture. */
  mark?: number;
}

/** Result is a Report as a reply. Its structured form is the whole report, however little its text lists. */
export interface FindingsResult {
  version: number;
  tool: string;
  url: string;
  /** Options are the arguments that narrowed the audit, so that a stored report can be told from a full one. */
  options?: unknown;
  /** Warnings come before all else, because they change what the rest means. */
  warnings?: string[];
  findings: FindingsFinding[];
  /** Undecided are for a person to judge. They fail nothing. */
  undecided?: FindingsFinding[];
  /** Gaps are what should have been checked and could not be. With any, the verdict is never a pass. */
  notCovered?: string[];
  /** Skipped is what was left out on purpose. */
  skipped?: string[];
  passed?: string[];
  /** Notes are measurements without a verdict, and the limits of the method. */
  notes?: string[];
  /** Details is whatever else the audit keeps in its JSON. */
  details?: unknown;
  baseline?: FindingsComparison;
  verdict?: string;
  picture?: ScreenshotPhoto;
  /** Files are where the report was saved. */
  files?: string[];
}

/** Owner is the component that rendered an element, then its ancestors. */
export interface FrameworkOwner {
  apps: WireApp[];
  components: WireComponent[];
  cut?: boolean;
}

/** Tree is the components of a page. */
export interface FrameworkTree {
  apps: WireApp[];
  components: WireComponent[];
  /** Cut is set when there were too many to list. */
  cut?: boolean;
}

/** Report is a heap over time. */
export interface HeapReport {
  samples: HeapSample[];
  /** Trend is the least-squares slope in MB a second. A collection can leave a leaking heap lower than it began, so the ends alone would mislead. */
  trend: number;
  hidden?: boolean;
}

/** Sample is the heap at one moment. */
export interface HeapSample {
  seconds: number;
  mb: number;
}

/** Contrast is that of a text with what is behind it, as both are drawn. */
export interface InspectContrast {
  text?: string;
  background?: string;
  ratio?: number;
  /** Level is the highest of AA and AAA that it meets, if any. */
  level?: string;
  large?: boolean;
  /** Unknown says why it cannot be told. */
  unknown?: string;
}

/** Inventory is the values that a page is built from. It counts, and does not judge. */
export interface InspectInventory {
  elements: number;
  withText: number;
  uses: Record<string, Record<string, number>>;
  frames?: number;
}

/** Item is one target. */
export interface InspectItem {
  target: string;
  /** Element is the first that matches, of Matches. */
  element?: string;
  matches?: number;
  measured?: WireMeasured;
  contrast?: InspectContrast;
  owner?: FrameworkOwner;
  error?: FaultError;
}

/** Pick is one of the elements. */
export interface InspectPick {
  ref: string;
  element: string;
  owner?: FrameworkOwner;
}

/** Pointing is what the person pointed at, and what they said of it. */
export interface InspectPointing {
  picks: InspectPick[];
  note?: string;
  photo?: ScreenshotPhoto;
}

/** Inspection is the targets in order, and a picture on which they are numbered. */
export interface Inspection {
  items: InspectItem[];
  photo?: ScreenshotPhoto;
}

/** Detail is one request in full. */
export interface LogsDetail {
  id: number;
  page: number;
  method: string;
  url: string;
  /** Type is webRequest's resource type. */
  type: string;
  began: number;
  answered?: number;
  ended?: number;
  status?: number;
  /** Error is Chrome's own, such as net::ERR_ABORTED. */
  error?: string;
  /** Lost is set when the request went out of sight before it ended. */
  lost?: boolean;
  redirect?: string;
  /** Bytes is the size of the response as it was sent, if that is known. */
  bytes?: number;
  /** From names what answered in the server's place. */
  from?: string;
  /** ProtocolID is the DevTools Protocol's, for a request that the debugger saw. */
  protocolId?: string;
  exchange?: WireExchange;
  outcome: string;
  /** Body is the response's, if it is text. BodyNote says why there is none, or where it went. */
  body?: string;
  bodyNote?: string;
  /** Others are older requests whose address also matched, newest first. */
  others?: LogsRequest[];
  othersTotal?: number;
}

/** Issue is something that went wrong without the page having to log it. */
export interface LogsIssue {
  kind: string;
  text: string;
  count: number;
  /** Request is the ID of the newest request that it is about, if any. */
  request?: number;
}

/** Line is a console entry, redacted. */
export interface LogsLine {
  level: WireLevel;
  text: string;
  stack?: string;
  frame?: string;
  count: number;
  isUncaught?: boolean;
  isReplayed?: boolean;
  isTrace?: boolean;
  at: number;
  causedAt?: number;
  order?: number;
  page?: number;
}

/** List is a page of console lines, requests or issues. */
export interface LogsListOfIssue {
  items: LogsIssue[];
  total: number;
  page: number;
  pages: number;
  /** Sources are the addresses of the tab's pages by their number, if the list spans several. */
  sources?: Record<string, string>;
  /** Gaps say what is missing from the list. */
  gaps?: string[];
}

/** List is a page of console lines, requests or issues. */
export interface LogsListOfLine {
  items: LogsLine[];
  total: number;
  page: number;
  pages: number;
  /** Sources are the addresses of the tab's pages by their number, if the list spans several. */
  sources?: Record<string, string>;
  /** Gaps say what is missing from the list. */
  gaps?: string[];
}

/** List is a page of console lines, requests or issues. */
export interface LogsListOfRequest {
  items: LogsRequest[];
  total: number;
  page: number;
  pages: number;
  /** Sources are the addresses of the tab's pages by their number, if the list spans several. */
  sources?: Record<string, string>;
  /** Gaps say what is missing from the list. */
  gaps?: string[];
}

/** Request is a request with its verdict. Unless it was revealed, it is redacted. */
export interface LogsRequest {
  id: number;
  page: number;
  method: string;
  url: string;
  /** Type is webRequest's resource type. */
  type: string;
  began: number;
  answered?: number;
  ended?: number;
  status?: number;
  /** Error is Chrome's own, such as net::ERR_ABORTED. */
  error?: string;
  /** Lost is set when the request went out of sight before it ended. */
  lost?: boolean;
  redirect?: string;
  /** Bytes is the size of the response as it was sent, if that is known. */
  bytes?: number;
  /** From names what answered in the server's place. */
  from?: string;
  /** ProtocolID is the DevTools Protocol's, for a request that the debugger saw. */
  protocolId?: string;
  exchange?: WireExchange;
  outcome: string;
}

/** Tally is what the mocks have answered since they were set, and what they have not. */
export interface MockTally {
  mocks: MockUse[];
  unmatched?: MockUnmatched[];
  unlisted?: number;
  /** ServiceWorker is set if the site has one, whose own requests no mock sees. */
  serviceWorker?: boolean;
}

/** Unmatched is a request that no mock took, with its repeats. */
export interface MockUnmatched {
  method: string;
  url: string;
  count: number;
  isData?: boolean;
  blocked?: boolean;
}

/** Use is one mock's part of a Tally. */
export interface MockUse {
  pattern: string;
  answer: string;
  hits: number;
  times?: number;
}

/** Change is a Diff as a reply gives it, in CSS pixels. */
export interface PixeldiffChange {
  share: number;
  regions?: WireRect[];
  /** More counts the smaller regions that are not listed. */
  more?: number;
}

/** Content is all that was read, or one page of it. */
export interface ReadContent {
  body: string;
  format: string;
  /** Part is the part of the page that was read, unless that was all of it or a target. */
  part?: string;
  /** Dialog is the topmost one open over the page. */
  dialog?: TargetElement;
  /** Frames are not included in the body. */
  frames?: TargetElement[];
  /** Unread says what the page shows that the body cannot hold. */
  unread?: string;
  /** JSON is all of an address that gave JSON, whatever page of it Body holds. */
  json?: unknown;
  page: number;
  pages: number;
}

/** Table is a table, a grid or a run of cards. It has all of its rows, whatever page of them its text shows. */
export interface ReadTable {
  /** Columns are the headings, in order. Several rows of headings are joined by " / ". */
  columns: string[];
  /** Rows are keyed by heading. A cell that spans several rows or columns stands in each. */
  rows: Record<string, string>[];
  /** Links has, for each row, the address of the first link in each cell that has one. */
  links: Record<string, string>[];
  /** Footer has the rows of a tfoot, such as totals. */
  footer?: Record<string, string>[];
  /** Element is absent for a table that was read from an address. */
  element?: TargetElement;
  others?: TargetElement[];
  /** Unread is why rows or columns may be missing. */
  unread?: string;
}

/** Recording is the cards that tell what a tab showed. */
export interface Recording {
  url: string;
  ms: number;
  /** Frames counts those that were judged, and Omitted the changes for which there was no card. */
  frames: number;
  omitted?: number;
  cards: RecordingCard[];
  /** Restless areas earn no card, and are left out of every region. */
  restless?: WireRect[];
  /** Steps counts those that succeeded. */
  steps?: number;
  failure?: FaultError;
  /** Judged is set if a step, such as a comparison, answered FAIL or BLOCKED. */
  judged?: string;
  caveats?: string[];
}

/** Card is one frame, and what led to it since the card before. */
export interface RecordingCard {
  atMs: number;
  events?: string[];
  change: PixeldiffChange;
  /** Lines are by layer. */
  lines?: Record<string, string[]>;
  /** Scale is pixels of its picture to a CSS pixel, and 0 for a card that needs none, as nothing changed. */
  scale?: number;
}

/** Reply is the whole answer to one call. A call that got part of the way has both a Result and an Error. */
export interface Reply {
  tool: string;
  tab?: string;
  error?: FaultError;
  result?: unknown;
  notes?: string[];
  sections?: ReplySection[];
  /** Pictures are where a shell saved the images. */
  pictures?: string[];
}

/** Section is an extra that the caller asked for with include. */
export interface ReplySection {
  name: string;
  result?: unknown;
  error?: FaultError;
}

/** Report is a session. */
export interface Report {
  version: number;
  /** Summary comes early in the file, which is all that the index reads. */
  summary: ReportSummary;
  facts: ReportFact[];
  steps: ReportStep[];
  /** Problems are the browser's. They change the verdict only through an entry of their own. */
  problems: ReportProblem[];
  notes?: string[];
}

/** Entry is a call, or something that the person did. */
export interface ReportEntry {
  tool: string;
  args: Record<string, unknown>;
  tab?: string;
  outcome: string;
  /** AtMs counts from the session's start. */
  atMs: number;
  ms: number;
  reply?: string;
  /** Status is the HTTP status of the page that the call opened. */
  status?: number;
  /** IsFinding is set for a comparison or an audit, whose reply is its evidence. */
  finding?: boolean;
  byPerson?: boolean;
  /** Pictures are files in the report's folder. */
  pictures?: string[];
}

/** Fact is something about the setup, such as the browser or the actor. */
export interface ReportFact {
  name: string;
  value: string;
}

/** Problem is a problem in one of the session's tabs. */
export interface ReportProblem {
  kind: string;
  text: string;
  count: number;
  url: string;
  /** Page tells one visit to an address from another, within a tab. */
  page: number;
  tab: string;
}

/** Step is the calls under one label. */
export interface ReportStep {
  label: string;
  entries: ReportEntry[];
}

/** Summary is the verdict, and what it rests on. */
export interface ReportSummary {
  label: string;
  verdict: string;
  ending: string;
  began: string;
  ms: number;
  steps: number;
  calls: number;
  checks: number;
  failures: number;
  problems: number;
}

/** Size is the page at one size. */
export interface ResponsiveSize {
  viewport: string;
  page?: WireOverflow;
  error?: FaultError;
  caveats?: string[];
}

/** Survey is every size, and one picture of those that loaded. */
export interface ResponsiveSurvey {
  sizes: ResponsiveSize[];
  photo: ScreenshotPhoto;
}

/** PDF is a saved printout. */
export interface ScreenshotPDF {
  path: string;
  pages: number;
  bytes: number;
}

/** Photo is a Shot as a reply gives it: inline, or in a file. */
export interface ScreenshotPhoto {
  width: number;
  height: number;
  /** Scale is pixels of the picture to a CSS pixel. */
  scale: number;
  /** SliceHeight is set when the picture comes in several slices. */
  sliceHeight?: number;
  marked?: number;
  path?: string;
  caveats?: string[];
}

/** Strip is pictures of one place, taken in turn and saved to numbered files. */
export interface ScreenshotStrip {
  /** Last describes the last frame. */
  last: ScreenshotPhoto;
  paths: string[];
  askedMs: number;
  /** TimesMs are when each frame was asked of Chrome, from the first. */
  timesMs: number[];
}

/** Ended is a session's report, and where its files are. */
export interface SessionEnded {
  report: Report;
  dir: string;
  /** Flow and Test are absent if there was nothing to replay. */
  flow?: string;
  test?: string;
  /** UnsavedFlow is the flow itself, if its file could not be written. */
  unsavedFlow?: string;
  /** LacksSignIn is set if the session had the person's sign-ins, which a replay does not. */
  lacksSignIn?: boolean;
  /** Variables are the secrets that both read from the environment. */
  variables?: string[];
  /** NotExported are the tools whose steps have no form in Playwright. The test then has Offstage replay the flow. */
  notExported?: string[];
}

/** Listed is an open session, as it stands. */
export interface SessionListed {
  label: string;
  verdict: string;
  ending: string;
  began: string;
  ms: number;
  steps: number;
  calls: number;
  checks: number;
  failures: number;
  problems: number;
  tabs: string[];
}

/** Listing is the open sessions. */
export interface SessionListing {
  sessions: SessionListed[];
}

/** Started is a session that is open, whatever became of its first page. */
export interface SessionStarted {
  label: string;
  tab: string;
  facts: ReportFact[];
  page?: unknown;
}

/** Changes is how a page differs from when it was last seen, or what an action made of it. */
export interface SnapshotChanges {
  /** Lines begin with + for what is new, ~ for what has changed or moved and - for what has gone. */
  lines?: string[];
  omitted?: number;
  /** Replaced is a snapshot, given instead when there is a new document or no earlier look. */
  replaced?: SnapshotRendering;
  /** Rebuilt counts the controls that read as they did but have new refs. */
  rebuilt?: number;
  /** Meanwhile are lines that the page's own work changed during an action, and any dialog or alert that came before it. */
  meanwhile?: string[];
  /** Untold counts the other changes that were not the action's. The next Diff lists them. */
  untold?: number;
}

/** Found is the first matches, and how many there are. */
export interface SnapshotFound {
  matches: SnapshotMatch[];
  total: number;
  /** Unread counts the frames that could not be searched. */
  unread?: number;
  /** Remarks say what else could not be. */
  remarks?: string;
}

/** Match is a node that was sought, with the way to it. */
export interface SnapshotMatch {
  line: string;
  ref?: string;
  /** Path is the nearest ancestors, outermost first. */
  path?: string[];
}

/** Rendering is a snapshot as text within a limit. */
export interface SnapshotRendering {
  snapshot: string;
  /** Omitted counts the lines that did not fit. */
  omitted?: number;
}

/** Log is the replies of the steps that ran. */
export interface StepsLog {
  steps: Reply[];
}

/** Entry is a cookie, a key of a storage area or a download. */
export interface StorageEntry {
  name: string;
  /** Value is absent unless it was revealed. */
  value?: string;
  facts: string;
}

/** Listing is a page of an area's entries. */
export interface StorageListing {
  title: string;
  items: StorageEntry[];
  total: number;
  page: number;
  pages: number;
}

/** Saved tells of a state without its values. */
export interface StorageSaved {
  origin: string;
  cookies: number;
  keys: number;
  databases?: number;
  /** Gaps say what of IndexedDB is not in the file. */
  gaps?: string[];
  path: string;
}

/** Element is an element in a frame. */
export interface TargetElement {
  frame?: number;
  ref: number;
  role: string;
  name?: string;
  /** Tag is the tag with an id or class, for an element that role and name do not identify. */
  tag: string;
  control?: WireControl;
  /** Intake is known only for an element that a target matched, or that has the focus. */
  intake?: WireIntake;
  hidden?: boolean;
  disabled?: boolean;
  /** Inner is the frame inside an iframe, once it is known. */
  inner?: number;
  /** Secret is set for a password, one-time code or card field. */
  secret?: boolean;
}

export interface ToolsArchived {
  path: string;
  requests: number;
  bodies: number;
  gaps?: string[];
}

export interface ToolsMocking {
  mocks: MockUse[];
  blockUnmatched?: boolean;
}

export interface ToolsSavedText {
  path: string;
  lines: number;
  bytes: number;
}

export interface ToolsVisited {
  url: string;
  status?: number;
  /** Error is Chrome's own, such as net::ERR_CONNECTION_REFUSED. */
  error?: string;
  sameDocument?: boolean;
  /** Download is set when the address gave a file and the page stayed. */
  download?: boolean;
  /** Stayed is set when the page asked to stay and was let. */
  stayed?: boolean;
  /** Unfinished names what the page was still waiting for, if anything. */
  unfinished?: string;
  /** Routed is set when an app's router took the page there. */
  routed?: WireApp[];
  page?: SnapshotRendering;
}

export interface ToolsWaited {
  goals?: string[];
  app?: string;
  ms: number;
  changes?: SnapshotChanges;
}

/** Breakdown is where an LCP's time went. Its spans add up to the LCP. */
export interface TraceBreakdown {
  spans?: TraceSpan[];
  /** Missing names the spans that were not measured, and says why. */
  missing?: string;
  cause?: string;
  fix?: string;
}

/** Report is what a trace says of the last page in it. Its times count from that page's navigation, if it holds one. */
export interface TraceReport {
  url: string;
  durationMs: number;
  vitals: VitalsVital[];
  breakdown?: TraceBreakdown;
  renderBlocking?: TraceResource[];
  longTasks?: TraceTask[];
  gaps?: string[];
  /** IsDevelopment is set if the page loaded a dev server's client or a library's development build. */
  developmentBuild?: boolean;
  /** Path is where a new trace was saved. */
  path?: string;
}

/** Resource is a request that the page made. */
export interface TraceResource {
  url: string;
  durationMs: number;
  bytes: number;
}

/** Span is one part of a Breakdown. */
export interface TraceSpan {
  name: string;
  ms: number;
}

/** Task is a stretch in which the page's main thread could not answer input. */
export interface TraceTask {
  atMs: number;
  durationMs: number;
  /** Script is the one that took most of it, if any did. */
  script?: string;
}

/** Vital is a rated value, or the reason why there is none. */
export interface VitalsVital {
  name: string;
  value?: number;
  rating?: string;
  /** Detail says what was measured, or why nothing was. */
  detail?: string;
}

/** Assertion is what became of conditions that could be checked. */
export interface WaitAssertion {
  held: boolean;
  /** Claim is all the conditions if they held, and otherwise the first that did not, with what was there instead. */
  claim: string;
}

/** Answer is how to close a dialog. */
export interface WireAnswer {
  accept: boolean;
  text?: string;
}

/** App is a mounted Vue, React or Svelte app. */
export interface WireApp {
  framework: string;
  version?: string;
  /** Production is set for a build that keeps nothing about its components. */
  production?: boolean;
  route?: string;
  routeName?: string;
  /** Ready is set once it has rendered, and its router is going nowhere. */
  ready?: boolean;
}

/** Binding is a name with a short preview of its value. */
export interface WireBinding {
  name: string;
  value: string;
  /** IsText is set when Value is a string itself, not a description. */
  isText?: boolean;
}

/** CodePlace is a position in a script, or else a Rule of a stylesheet, or else a Tag of a component's template. */
export interface WireCodePlace {
  url?: string;
  /** Line and Column count from 1. */
  line?: number;
  column?: number;
  /** At is when the code ran, in epoch milliseconds, if that was not just now. A hot update may have replaced it since. */
  at?: number;
  rule?: WireRulePlace;
  tag?: WireTagPlace;
}

/** Colour is sRGB. Its channels run from 0 to 255, and its alpha from 0 to 1. */
export interface WireColour {
  r: number;
  g: number;
  b: number;
  a: number;
}

/** Component is an instance of one. */
export interface WireComponent {
  name: string;
  file?: string;
  /** Line is where File has the element that was asked about or, in a tree, the first thing that the component renders. */
  line?: number;
  /** IsServer is set for one of React's server components, and IsLibrary for one that is not the project's own. */
  isServer?: boolean;
  isLibrary?: boolean;
  /** Inside leads to that line, and Used to where the component itself is written. The server takes both away. */
  inside?: WireWritten;
  used?: WireWritten;
  props?: WireBinding[];
  state?: WireBinding[];
  children?: WireComponent[];
}

/** Control says how an element takes a value. */
export type WireControl = "" | "text" | "editor" | "picker" | "select" | "option" | "toggle" | "file";

/** Culprit is an element that sticks out of the viewport. */
export interface WireCulprit {
  selector: string;
  box: WireRect;
  beyond: number;
  /** Text is set when the box fits, but the text in it does not. */
  text?: boolean;
}

/** Dialog is an alert, confirm, prompt or beforeunload. */
export interface WireDialog {
  kind: string;
  message: string;
  /** Answer is absent while the dialog is open. */
  answer?: WireAnswer;
  /** Armed is set when the agent chose the answer. */
  armed?: boolean;
}

/** Element is enough of an element to name it in a reply and to choose how to act on it. */
export interface WireElement {
  ref: number;
  role: string;
  name?: string;
  /** Tag is the tag with an id or class, for an element that role and name do not identify. */
  tag: string;
  control?: WireControl;
  /** Intake is known only for an element that a target matched, or that has the focus. */
  intake?: WireIntake;
  hidden?: boolean;
  disabled?: boolean;
  /** Inner is the frame inside an iframe, once it is known. */
  inner?: number;
  /** Secret is set for a password, one-time code or card field. */
  secret?: boolean;
}

/** Exchange is the bulk of a Request, which does not outlive the worker. */
export interface WireExchange {
  requestHeaders?: WireHeader[];
  responseHeaders?: WireHeader[];
  statusLine?: string;
  address?: string;
  /** Origin is that of the document that asked. */
  origin?: string;
  /** Body is the request's. Form is set when Chrome had parsed it, and it is given URL-encoded however it was sent. */
  body?: string;
  form?: boolean;
  bodyCut?: boolean;
}

/** Header is one line of an HTTP header. */
export interface WireHeader {
  name: string;
  value: string;
}

/** Intake is how a field takes text, if that is not as a plain field or editor does. */
export type WireIntake = "boxes" | "model" | "terminal";

/** Item is a key of a storage area, with its value. */
export interface WireItem {
  name: string;
  value: string;
}

/** Layer is one element's paint. */
export interface WireLayer {
  colour: WireColour;
  /** Opacity applies to this layer together with all those before it. */
  opacity: number;
  /** Picture is set for a layer that is no plain colour, and Effect for one that alters the layers before it. Both say how. */
  picture?: string;
  effect?: string;
}

/** Lettering is how an element's first text is set. */
export interface WireLettering {
  family: string;
  size: number;
  lineHeight: string;
  weight: number;
  colour: WireColour;
  /** Placeholder is set if that is what an empty field shows, and Disabled if the text is an inactive control's. */
  placeholder?: boolean;
  disabled?: boolean;
}

/** Level is how grave a line is. */
export type WireLevel = "debug" | "log" | "info" | "warn" | "error";

/** Location is where a CodePlace was written. Without a File it is unknown, and without a Line only the file is known. */
export interface WireLocation {
  file?: string;
  line?: number;
  column?: number;
  /** IsLibrary is set for code that is not the project's own, which need not have been mapped. */
  isLibrary?: boolean;
  /** Unmapped says why no source map gave it. A File is then the one that was served. */
  unmapped?: string;
}

/** Measured is how an element is built. */
export interface WireMeasured {
  box: WireRect;
  viewport: WireRect;
  /** Hidden says why nothing of the element is drawn. */
  hidden?: string;
  clippedBy?: WireElement;
  /** Unclipped is the part of the box that ClippedBy leaves. */
  unclipped?: WireRect;
  coveredBy?: WireElement;
  /** Spill is how far the content reaches beyond the box. */
  spill?: WirePoint;
  /** Computed holds the values of the properties that are always reported. */
  computed: Record<string, string>;
  /** Parent is the content box of the parent, and Previous the box of the sibling that is drawn before it. */
  parent?: WireRect;
  previous?: WireRect;
  /** Lettering is absent for an element without text. */
  lettering?: WireLettering;
  /** Fill is what is painted at its middle, from its own background down to the canvas. */
  fill: WireLayer[];
  /** Backdrop is the same under its text, which may lie in a child with a background of its own. */
  backdrop?: WireLayer[];
  styles?: WireStyle[];
  /** Unreadable counts the stylesheets of other origins, whose rules cannot be seen. */
  unreadable?: number;
}

/** Overflow is how far a page can be scrolled sideways, and why. */
export interface WireOverflow {
  /** Room is the viewport's width without its scrollbar. */
  room: number;
  width: number;
  height: number;
  /** Culprits are the outermost elements that stick out, furthest first. */
  culprits?: WireCulprit[];
}

/** PageTool is a tool as its page describes it. All of it is the page's own word. */
export interface WirePageTool {
  name: string;
  description: string;
  /** InputSchema is a JSON Schema. */
  inputSchema?: unknown;
  readOnly?: boolean;
  consequential?: boolean;
}

/** Perceived is what a page finds when it asks about its device and its user. */
export interface WirePerceived {
  /** Width and Height are what its media queries match. */
  width: number;
  height: number;
  scale: number;
  touch?: boolean;
  userAgent: string;
  locale: string;
  timezone: string;
  online?: boolean;
  print?: boolean;
  /** Features has the value of each media feature that can be emulated. */
  features: Record<string, string>;
}

/** Point is in a frame's viewport, in CSS pixels. */
export interface WirePoint {
  x: number;
  y: number;
}

/** Rect is in a frame's viewport, in CSS pixels. */
export interface WireRect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** RulePlace is a declaration in a stylesheet. Chrome tells no script where a rule stands. */
export interface WireRulePlace {
  /** Ref is the style element's, for a sheet without an address. */
  ref?: number;
  /** Selector is as Chrome writes it. The sheet has Total rules with it, and Index of them come before this one. */
  selector: string;
  index: number;
  total: number;
  property: string;
}

/** Source is a declaration that won the cascade. */
export interface WireSource {
  declaration: string;
  /** Selector is empty for the style attribute. */
  selector?: string;
  /** Within are the at-rules around it, outermost first. */
  within?: string[];
  sheet?: string;
  /** From is the ancestor that the value is inherited from. */
  from?: string;
  /** Place is what the page knows of where it stands. The server replaces it with Location. */
  place?: WireCodePlace;
  location?: WireLocation;
}

/** Style is a computed value, and the declarations that gave it. */
export interface WireStyle {
  property: string;
  /** Value is empty for a property that Chrome does not know, or a custom one that is not set. */
  value: string;
  sources?: WireSource[];
}

/** TagPlace is an element or a component as it was rendered. Vue keeps no more of where it was written than the file. */
export interface WireTagPlace {
  name: string;
  attributes?: WireItem[];
  text?: string;
}

/** Versions is what one end says of itself in the handshake. */
export interface WireVersions {
  protocol: number;
  version: string;
}

/** Written is where something stands in the project, or else the Place that leads there. */
export interface WireWritten {
  location?: WireLocation;
  place?: WireCodePlace;
}
