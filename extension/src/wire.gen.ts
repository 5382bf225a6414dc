// Code generated from internal/wire by scripts/generate.sh. DO NOT EDIT.

export const PROTOCOL = 3;
export const HOST_NAME = "dev.offstage.relay";
export const MAX_FRAME = 1048576;
export const MAX_MESSAGE = 268435456;
export const MAX_SECRETS = 100;

export const TRAITS: ReadonlyMap<string, Trait[]> = new Map([
  ["debugger.advanced", ["allowedOnAnySite"]],
  ["debugger.detach", ["allowedWhilePaused", "allowedOnAnySite"]],
  ["goodbye", ["allowedWhilePaused"]],
  ["hello", ["allowedWhilePaused"]],
  ["page.callTool", ["beginsActing"]],
  ["page.click", ["beginsActing"]],
  ["page.draft", ["allowedOnAnySite"]],
  ["page.eval.begin", ["beginsActing"]],
  ["page.focus", ["beginsActing"]],
  ["page.insert", ["beginsActing"]],
  ["page.keys", ["beginsActing"]],
  ["page.leave", ["allowedOnAnySite"]],
  ["page.pointer", ["beginsActing"]],
  ["page.query", ["onlyReads"]],
  ["page.set", ["beginsActing"]],
  ["page.snapshot", ["onlyReads"]],
  ["page.state", ["onlyReads"]],
  ["page.type", ["beginsActing"]],
  ["page.unsaved", ["allowedOnAnySite"]],
  ["page.upload.deliver", ["beginsActing"]],
  ["tab.act", ["reachesPage", "allowedOnAnySite"]],
  ["tab.begin", ["allowedOnAnySite"]],
  ["tab.clipboard", ["allowedOnAnySite"]],
  ["tab.close", ["allowedOnAnySite", "allowedWhilePaused"]],
  ["tab.describe", ["allowedOnAnySite"]],
  ["tab.end", ["allowedWhilePaused", "allowedOnAnySite"]],
  ["tab.everyFrame", ["reachesPage", "allowedOnAnySite"]],
  ["tab.frames", ["checksOnlyTopFrame"]],
  ["tab.mayFetch", ["allowedOnAnySite"]],
  ["tab.navigate", ["allowedOnAnySite"]],
  ["tab.network", ["allowedOnAnySite"]],
  ["tab.noDraft", ["allowedOnAnySite"]],
  ["tab.reachBlobs", ["checksOnlyTopFrame"]],
  ["tab.release", ["allowedWhilePaused", "allowedOnAnySite"]],
  ["tab.search", ["reachesPage", "allowedOnAnySite"]],
  ["tab.watch", ["allowedOnAnySite"]],
]);

/** NameList in internal/redact says how each list is matched. */
export const SECRET_NAMES = {
  parts: ["password", "passwd", "passphrase", "passcode"],
  words: ["2fa", "csc", "cvc", "cvv", "mfa", "otp", "pin", "pwd", "ssn", "totp"],
  phrases: ["card number", "card num", "card no", "cc number", "cc num", "one time code", "security code", "verification code"],
  endings: ["token", "secret", "jwt", "accesscode", "authcode", "authorizationcode", "recoverycode", "apikey", "accesskey", "secretkey", "privatekey", "authkey", "sessionkey", "subscriptionkey", "licensekey", "signingkey", "encryptionkey", "functionskey"],
};

export interface BrowserOps {
  "goodbye": { params: void; result: void };
  "hello": { params: Greeting; result: Profile };
  "tabs.claim": { params: Claim; result: TabInfo };
  "tabs.list": { params: void; result: TabInfo[] };
  "tabs.open": { params: Opening; result: TabInfo };
}

export interface TabOps {
  "cookies.delete": { params: Cookie; result: void };
  "cookies.list": { params: void; result: Cookie[] };
  "cookies.set": { params: Cookie; result: void };
  "debugger.advanced": { params: boolean; result: void };
  "debugger.attach": { params: LeaseRequest; result: Lease };
  "debugger.command": { params: CDP; result: unknown };
  "debugger.detach": { params: void; result: void };
  "debugger.unblock": { params: Blocked; result: void };
  "log.read": { params: LogQuery; result: Log };
  "tab.act": { params: Acting; result: Acted };
  "tab.begin": { params: void; result: void };
  "tab.capture": { params: Encoding; result: string };
  "tab.clipboard": { params: void; result: Clip | undefined };
  "tab.close": { params: Leaving; result: boolean };
  "tab.describe": { params: void; result: TabInfo };
  "tab.dialog": { params: Answer; result: Dialog | undefined };
  "tab.downloads": { params: void; result: Download[] };
  "tab.end": { params: Ending; result: Ended };
  "tab.everyFrame": { params: Question; result: Answers };
  "tab.fetch": { params: Fetching; result: Fetched };
  "tab.film": { params: boolean; result: void };
  "tab.frames": { params: void; result: FrameInfo[] };
  "tab.handoff": { params: string; result: boolean };
  "tab.hot": { params: void; result: HotLog };
  "tab.inherit": { params: number; result: void };
  "tab.locate": { params: Place | undefined; result: void };
  "tab.mapPlaces": { params: Locating; result: Location[] };
  "tab.mayFetch": { params: string; result: void };
  "tab.navigate": { params: Destination; result: Arrival };
  "tab.network": { params: void; result: Network };
  "tab.noDraft": { params: void; result: void };
  "tab.point": { params: string; result: Pointed };
  "tab.presetRoot": { params: Root; result: void };
  "tab.reachBlobs": { params: void; result: void };
  "tab.record": { params: boolean; result: Gesture[] };
  "tab.release": { params: void; result: void };
  "tab.revive": { params: void; result: Arrival };
  "tab.search": { params: Searching; result: Searched };
  "tab.show": { params: void; result: void };
  "tab.watch": { params: Watching; result: void };
  "tab.zoom": { params: void; result: number };
}

export interface PageOps {
  "page.aim": { params: Aiming; result: Aimed };
  "page.at": { params: Point; result: Hit };
  "page.blur": { params: number; result: void };
  "page.callTool": { params: PageToolCall; result: PageToolResult };
  "page.click": { params: Clicking; result: Aimed | undefined };
  "page.draft": { params: void; result: boolean };
  "page.eval.await": { params: void; result: Evaluated };
  "page.eval.begin": { params: Script; result: string };
  "page.flushLog": { params: void; result: void };
  "page.focus": { params: Focusing; result: boolean };
  "page.focused": { params: void; result: Hit };
  "page.glance": { params: boolean; result: View };
  "page.go": { params: number; result: void };
  "page.hasPointer": { params: void; result: boolean };
  "page.hasText": { params: string; result: boolean };
  "page.heap": { params: void; result: Heap };
  "page.hideScrollbars": { params: void; result: void };
  "page.insert": { params: string; result: void };
  "page.keys": { params: Keystroke[]; result: void };
  "page.leave": { params: Leaving; result: boolean };
  "page.lift": { params: FramePoint; result: Aimed };
  "page.look": { params: void; result: View };
  "page.paint": { params: void; result: View };
  "page.pointer": { params: PointerStep[]; result: void };
  "page.query": { params: Selector; result: Matches };
  "page.readBack": { params: Expectation; result: Held };
  "page.restore": { params: void; result: void };
  "page.reveal": { params: Revealing; result: Revealed };
  "page.screen": { params: number; result: string };
  "page.scroll": { params: Scrolling; result: Scrolled };
  "page.selectedText": { params: void; result: string };
  "page.set": { params: Setting; result: SetResult };
  "page.snapshot": { params: Scope; result: Tree };
  "page.state": { params: void; result: PageState };
  "page.storage": { params: StorageRequest; result: Stored };
  "page.surroundings": { params: void; result: Perceived };
  "page.tools": { params: void; result: PageTools };
  "page.type": { params: Typing; result: Held | undefined };
  "page.uncovered": { params: number[]; result: number[] };
  "page.unsaved": { params: void; result: boolean };
  "page.upload.begin": { params: number; result: boolean };
  "page.upload.deliver": { params: Delivery; result: Delivered };
  "page.upload.stage": { params: Piece; result: void };
}

export interface ProbeOps {
  "page.a11y/announced": { params: Listening; result: Announcements };
  "page.a11y/begin": { params: AuditScope; result: void };
  "page.a11y/end": { params: void; result: void };
  "page.a11y/show": { params: boolean; result: void };
  "page.a11y/stop": { params: void; result: Stop };
  "page.app/components": { params: number; result: ComponentTree };
  "page.app/devServer": { params: boolean; result: DevServer };
  "page.app/find": { params: void; result: App[] };
  "page.app/owners": { params: number; result: ComponentTree };
  "page.app/route": { params: string; result: boolean };
  "page.axe/finish": { params: unknown[]; result: AxeResults };
  "page.axe/refs": { params: number[]; result: number[] };
  "page.axe/scan": { params: AxeScanning; result: AxePartial };
  "page.cite/cite": { params: number[]; result: Citation[] };
  "page.cite/sight": { params: Pin[]; result: Rect[] };
  "page.clicks/begin": { params: number; result: void };
  "page.clicks/changes": { params: void; result: Change[] };
  "page.clicks/find": { params: AuditScope; result: Clickables };
  "page.databases/read": { params: void; result: Databases };
  "page.film/drain": { params: boolean; result: Happenings };
  "page.flows/durable": { params: number; result: string[] };
  "page.flows/listen": { params: void; result: void };
  "page.flows/shows": { params: Sought; result: Shown };
  "page.forms/find": { params: AuditScope; result: Forms };
  "page.forms/read": { params: FormQuery; result: FormState };
  "page.inspect/cover": { params: Covering; result: Rect[] };
  "page.inspect/inventory": { params: number; result: Inventory };
  "page.inspect/measure": { params: Measuring; result: Measured };
  "page.inspect/overflow": { params: void; result: Overflow };
  "page.inspect/overflowWithoutBar": { params: void; result: Overflow };
  "page.links/fetch": { params: Fetching; result: Fetched };
  "page.links/list": { params: number; result: Link[] };
  "page.links/view": { params: void; result: string };
  "page.pdf/parse": { params: string; result: PDFText };
  "page.pdf/read": { params: void; result: PDFText };
  "page.point/begin": { params: string; result: Pointed };
  "page.point/end": { params: boolean; result: void };
  "page.reader/parse": { params: SourceReading; result: Content };
  "page.reader/read": { params: Reading; result: Content };
  "page.rtl/arabic": { params: boolean; result: void };
  "page.rtl/measure": { params: SideQuery; result: Sides };
  "page.seo/read": { params: void; result: Markup };
  "page.sources/locate": { params: Locating; result: Location[] };
  "page.tables/parse": { params: PageSource; result: Table };
  "page.tables/read": { params: number; result: Table };
}

export interface EventOps {
  "agent.paused": { params: void; result: void };
  "agent.secrets": { params: string[]; result: void };
  "debugger.detached": { params: string; result: void };
  "debugger.event": { params: CDP; result: void };
  "tab.handed": { params: void; result: void };
  "tab.news": { params: void; result: void };
  "tab.taken": { params: string; result: void };
}

export interface Acted {
  aimed?: Aimed;
  isWithheld?: boolean;
  inputWentOut?: boolean;
  isRefused?: boolean;
  input?: StepResult;
  settled: Settled;
  lost?: Failure;
  reads?: StepResult[];
}

export interface Acting {
  presumed?: Presumed;
  input?: Step;
  settling: Settling;
  reads?: Step[];
}

export interface AgentInfo {
  id: string;
  name: string;
  graceMs: number;
  policy: Policy;
}

export interface Aimed {
  point: Point;
  box: Rect;
  obstacle?: Obstacle;
  subject?: ElementInfo;
  other?: ElementInfo;
}

export interface Aiming {
  ref: number;
  needs: Need[];
  position?: Point;
  outside?: boolean;
  force?: boolean;
}

export interface Announcement {
  ref: number;
  role: string;
  name: string;
  label?: string;
  described?: boolean;
  url?: string;
  group: number;
}

export interface Announcements {
  elements: Announcement[];
  unread: number;
  runs: Run[];
  frames: ChildFrame[];
}

export interface Answer {
  accept: boolean;
  text?: string;
}

export interface Answers {
  byFrame: Record<string, unknown>;
  silent: number;
}

export interface App {
  framework: string;
  version?: string;
  production?: boolean;
  route?: string;
  routeName?: string;
  ready?: boolean;
}

export interface Arrival {
  url: string;
  status?: number;
  error?: string;
  sameDocument?: boolean;
  download?: boolean;
  stayed?: boolean;
}

export interface AuditScope {
  include?: string[];
  exclude?: string[];
}

export interface AxeNode {
  frame: number;
  node: number;
  message: string;
}

export interface AxePartial {
  result?: unknown;
  frames: ChildFrame[];
}

export interface AxeResults {
  violations: AxeRule[];
  incomplete: AxeRule[];
  passed: number;
}

export interface AxeRule {
  id: string;
  impact: string;
  help: string;
  description: string;
  helpUrl: string;
  tags: string[];
  nodes: AxeNode[];
  crashed?: boolean;
}

export interface AxeScanning {
  frame: number;
  rules: string[];
  scope: AuditScope;
  context?: unknown;
}

export interface Beginning {
  tool: string;
  acts?: boolean;
  changes?: boolean;
}

export interface Binding {
  name: string;
  value: string;
  isText?: boolean;
}

export interface Blocked {
  token: string;
  inFrame?: boolean;
}

export interface CDP {
  method: string;
  params?: unknown;
  session?: string;
}

export interface Canonical {
  written: string;
  url: string;
  inBody?: boolean;
}

export type Caret = "all" | "end" | "here" | "words";

export interface Cell {
  text: string;
  link?: string;
}

export interface Change {
  channel: Channel;
  where: string;
  direct?: boolean;
}

export type Channel = "address" | "content" | "field" | "storage" | "scroll" | "focus" | "event" | "sent" | "jumped" | "missed";

export interface ChildFrame {
  frame: number;
  url: string;
  context?: unknown;
}

export interface Citation {
  ref: number;
  role: string;
  name?: string;
  tag: string;
  selector: string;
  signature: string;
  box: Rect;
  frame?: string;
}

export interface Claim {
  tab: number;
  force?: boolean;
}

export interface Clickable {
  element: ElementInfo;
  key: string;
  href?: string;
  goes?: string;
  bare?: boolean;
  download?: boolean;
  current?: boolean;
  ariaDisabled?: boolean;
  excluded?: boolean;
}

export interface Clickables {
  items: Clickable[];
  frames: number;
  hasCanvas: boolean;
}

export interface Clicking {
  arrival: PointerStep;
  presses: PointerStep[];
  aiming?: Aiming;
  inner?: number;
}

export interface Clip {
  text: string;
  html?: string;
}

export type ClipboardCommand = "copy" | "cut" | "paste";

export type Code = "BAD_ARGS" | "NO_BROWSER" | "TAB_GONE" | "TAB_CLAIMED" | "STALE_REF" | "NOT_FOUND" | "AMBIGUOUS" | "NOT_ACTIONABLE" | "PARTLY_DONE" | "DIALOG_OPEN" | "NAVIGATION_FAILED" | "PAGE_CHANGED" | "RESTRICTED_PAGE" | "BUILD_ERROR" | "SCRIPT_ERROR" | "ADVANCED_MODE_REQUIRED" | "DEBUGGER_UNAVAILABLE" | "CAPTURE_STALLED" | "POLICY_DENIED" | "APPROVAL_PENDING" | "LIMIT_EXCEEDED" | "TIMEOUT" | "CANCELLED" | "OUTCOME_UNKNOWN" | "ASSERTION_FAILED" | "ENVIRONMENT_NOT_ALLOWLISTED" | "DRIVER_UNAVAILABLE" | "ACCOUNT_NOT_CONFIGURED" | "INTERNAL";

export interface CodePlace {
  url?: string;
  line?: number;
  column?: number;
  at?: number;
  rule?: RulePlace;
  tag?: TagPlace;
}

export interface Colour {
  r: number;
  g: number;
  b: number;
  a: number;
}

export interface Component {
  name: string;
  file?: string;
  line?: number;
  isServer?: boolean;
  isLibrary?: boolean;
  inside?: Written;
  used?: Written;
  props?: Binding[];
  state?: Binding[];
  children?: Component[];
}

export interface ComponentTree {
  apps: App[];
  components: Component[];
  cut?: boolean;
}

export interface Content {
  text: string;
  part?: string;
  dialogs?: ElementInfo[];
  frames?: ElementInfo[];
  partial?: ElementInfo[];
  medium?: Medium;
}

export type Control = "" | "text" | "editor" | "picker" | "select" | "option" | "toggle" | "file";

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: string;
  partitionKey?: string;
  _crHasCrossSiteAncestor?: boolean;
}

export interface Copied {
  start: string;
  length: number;
  hasHTML?: boolean;
  isTooLong?: boolean;
}

export interface Covering {
  selector: Selector;
  ref?: number;
  content?: boolean;
}

export interface Culprit {
  selector: string;
  box: Rect;
  beyond: number;
  text?: boolean;
}

export interface Databases {
  databases?: unknown[];
  gaps?: Item[];
}

export interface Delivered {
  taken?: boolean;
  mismatch?: Mismatch;
  accept?: string;
}

export interface Delivery {
  route: Route;
  ref?: number;
  point: Point;
}

export interface Destination {
  url?: string;
  move?: Move;
  ignoreCache?: boolean;
  leaving: Leaving;
}

export interface DevServer {
  name?: string;
  viteClient?: string;
  isStarting?: boolean;
}

export interface Dialog {
  kind: string;
  message: string;
  answer?: Answer;
  armed?: boolean;
}

export interface Download {
  url: string;
  path?: string;
  bytes?: number;
  done?: boolean;
  held?: boolean;
  error?: string;
}

export interface ElementInfo {
  ref: number;
  role: string;
  name?: string;
  tag: string;
  control?: Control;
  intake?: Intake;
  hidden?: boolean;
  disabled?: boolean;
  inner?: number;
  secret?: boolean;
}

export interface Encoding {
  format: string;
  quality?: number;
}

export interface Ended {
  notices: Notice[];
  log?: Log;
}

export interface Ending {
  log?: LogQuery;
  isUnheard?: boolean;
  typed?: string[];
  deed?: string;
}

export interface Evaluated {
  json?: string;
  truthy?: boolean;
  thrown?: string;
  isUnparsable?: boolean;
  cut?: boolean;
}

export interface Exchange {
  requestHeaders?: Header[];
  responseHeaders?: Header[];
  statusLine?: string;
  address?: string;
  origin?: string;
  body?: string;
  form?: boolean;
  bodyCut?: boolean;
}

export interface Expectation {
  ref: number;
  values: string[];
  isSettled?: boolean;
}

export interface Failure {
  code: Code;
  message: string;
  refusedCommand?: string;
}

export interface Fetched {
  status: number;
  type?: string;
  location?: string;
  attachment?: boolean;
  cookies?: string[];
  indexing?: Header[];
  body?: string;
  cut?: boolean;
  error?: string;
}

export interface Fetching {
  method: string;
  url: string;
  limit: number;
  timeoutMs: number;
  anonymous?: boolean;
}

export interface FieldState {
  ref: number;
  kept?: number;
  invalid?: string;
  flagged?: boolean;
}

export interface Focusing {
  ref: number;
  caret?: Caret;
  words?: string;
  isTyping?: boolean;
}

export interface Form {
  element: ElementInfo;
  fields: FormField[];
  submit?: number;
  action?: string;
}

export interface FormField {
  element: ElementInfo;
  type: string;
  name: string;
  hints: string;
  required?: boolean;
  minLength?: number;
  maxLength?: number;
  min?: string;
  max?: string;
  step?: string;
  pattern?: string;
  placeholder?: string;
  options?: string[];
  unfillable?: string;
}

export interface FormQuery {
  given: Expectation[];
  mark: string;
}

export interface FormState {
  fields: FieldState[];
  complaints: string[];
  notices: string[];
  ran: number[];
  injected: number[];
  overflows?: boolean;
}

export interface Forms {
  forms: Form[];
  frames: number;
}

export interface Frame {
  peer?: number;
  message?: unknown;
  part?: Part;
  call?: string;
  left?: boolean;
  ready?: Versions;
}

export interface FrameInfo {
  frame: number;
  parent: number;
  url: string;
  unreadable?: string;
}

export interface FramePoint {
  frame: number;
  point: Point;
}

export interface Gesture {
  kind: GestureKind;
  at: number;
  target?: string;
  values?: string[];
  control?: Control;
  secret?: string;
  count?: number;
  button?: number;
  answer?: Answer;
  inFrame?: boolean;
}

export type GestureKind = "click" | "fill" | "press" | "drag" | "visit" | "answer" | "unrecorded";

export interface Greeting {
  versions: Versions;
  agent?: AgentInfo;
}

export interface Happenings {
  document: number;
  url: string;
  width: number;
  mutations?: Mutation[];
  dropped?: number;
  paints?: Painting[];
  secrets?: Rect[];
}

export interface Header {
  name: string;
  value: string;
}

export interface Heading {
  ref: number;
  level: number;
  text: string;
}

export interface Heap {
  bytes: number;
  atMs: number;
  document: number;
  hidden?: boolean;
}

export interface Held {
  dropped?: number;
  gone?: boolean;
  matches: boolean;
  reformatted?: boolean;
  losesTabs?: boolean;
  value?: string;
  length: number;
  partial?: boolean;
  untouched?: boolean;
  consumed?: boolean;
  arrived?: boolean;
  shown?: boolean;
  invalid?: string;
}

export interface Hit {
  element?: ElementInfo;
  inner?: FramePoint;
}

export interface HotEvent {
  kind: HotKind;
  files?: string[];
  message?: string;
  frame?: string;
  at?: number;
}

export type HotKind = "connected" | "coming" | "applied" | "failed" | "broken" | "lost";

export interface HotLog {
  events: HotEvent[];
  since: number;
}

export interface InFront {
  refs: number[];
  texts: string[];
}

export interface InnerSight {
  frame: number;
  box: Rect;
  seen: Rect;
}

export type Intake = "boxes" | "model" | "terminal";

export interface Inventory {
  elements: number;
  withText: number;
  uses: Record<string, Record<string, number>>;
  frames?: number;
}

export interface Issue {
  code: string;
  details: unknown;
  at: number;
  page?: number;
}

export interface Item {
  name: string;
  value: string;
}

export interface Keystroke {
  key: string;
  code: string;
  keyCode: number;
  text?: string;
  modifiers?: number;
  command?: ClipboardCommand;
  clip?: Clip;
}

export interface Layer {
  colour: Colour;
  opacity: number;
  picture?: string;
  effect?: string;
}

export interface Lease {
  epoch: number;
}

export interface LeaseRequest {
  reason: string;
  lingerMs: number;
}

export interface Leaving {
  answer?: Answer;
  force?: boolean;
}

export interface Lettering {
  family: string;
  size: number;
  lineHeight: string;
  weight: number;
  colour: Colour;
  placeholder?: boolean;
  disabled?: boolean;
}

export type Level = "debug" | "log" | "info" | "warn" | "error";

export interface Line {
  level: Level;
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

export interface Link {
  ref: number;
  written: string;
  url: string;
  text?: string;
  resource?: boolean;
  loaded?: boolean;
  inNav?: boolean;
  download?: boolean;
  acts?: boolean;
  here?: boolean;
  dangling?: boolean;
  mayRoute?: boolean;
  scripted?: boolean;
}

export interface Listening {
  scope: AuditScope;
  limit: number;
}

export interface Locating {
  frame: number;
  places: CodePlace[];
  fragment: string;
}

export interface Location {
  file?: string;
  line?: number;
  column?: number;
  isLibrary?: boolean;
  unmapped?: string;
}

export interface Log {
  pages: LogPage[];
  lines: Line[];
  requests: Request[];
  issues: Issue[];
  seen: number;
  busy?: boolean;
}

export interface LogPage {
  page: number;
  url: string;
  began: number;
  taken?: boolean;
  hookedAt?: number;
  recovered?: boolean;
  lateFrames?: string[];
  droppedLines?: number;
  droppedRequests?: number;
  droppedIssues?: number;
  serviceWorker?: boolean;
  foreignScripts?: boolean;
  restarted?: boolean;
}

export interface LogQuery {
  console?: boolean;
  requests?: boolean;
  issues?: boolean;
  preserved?: boolean;
  causedSince?: number;
  troubled?: boolean;
  writes?: boolean;
  exchanges?: boolean;
  request?: number;
  look?: boolean;
}

export interface Markup {
  titles: string[];
  language: string;
  metas: Record<string, string[]>;
  canonicals: Canonical[];
  headings: Heading[];
  images: number;
  withoutAlt: number[];
  linkedData: string[];
  words: number;
  elements: number;
}

export interface Matches {
  elements: ElementInfo[];
  total: number;
  visible: number;
  loose?: boolean;
  whereabouts?: Whereabouts[];
}

export interface Meanwhile {
  texts?: string[];
  refs?: number[];
  isAll?: boolean;
}

export interface Measured {
  box: Rect;
  viewport: Rect;
  hidden?: string;
  clippedBy?: ElementInfo;
  unclipped?: Rect;
  coveredBy?: ElementInfo;
  spill?: Point;
  computed: Record<string, string>;
  parent?: Rect;
  previous?: Rect;
  lettering?: Lettering;
  fill: Layer[];
  backdrop?: Layer[];
  styles?: Style[];
  unreadable?: number;
}

export interface Measuring {
  ref: number;
  styles?: string[];
}

export type Medium = "pdf" | "image" | "video" | "canvas";

export interface Message {
  id?: number;
  op?: string;
  tab?: number;
  frame?: number;
  body?: unknown;
  error?: Failure;
  cancel?: boolean;
  timeoutMs?: number;
  begin?: Beginning;
  begun?: TabInfo;
  call?: string;
  tookMs?: number;
}

export type Mismatch = "needsOneFile" | "needsFiles" | "needsFolder";

export type Move = "back" | "forward" | "reload";

export interface Mutation {
  at: number;
  sign: string;
  element: string;
  detail: string;
}

export type Narrowing = "seen" | "enabled" | "disabled";

export type Need = "enabled" | "editable" | "inView" | "reachable";

export interface Network {
  open?: number;
  quietMs: number;
}

export interface Notice {
  navigated?: Arrival;
  dialog?: Dialog;
  popup?: Popup;
  download?: Download;
  copied?: Copied;
  permission?: Permission;
  chooser?: boolean;
  unapproved?: string;
  dropped?: number;
}

export type Obstacle = "hidden" | "disabled" | "readonly" | "inert" | "moving" | "covered" | "offscreen" | "surrounded";

export interface Opening {
  scratch?: boolean;
}

export interface OriginHeader {
  origin: string;
  name: string;
  value: string;
}

export interface Overflow {
  room: number;
  width: number;
  height: number;
  culprits?: Culprit[];
}

export interface PDFText {
  pages: string[];
  total: number;
  pictures?: number[];
}

export interface PageSource {
  html: string;
  url: string;
}

export interface PageState {
  readyState: string;
  blank?: boolean;
  textless?: boolean;
  starved?: boolean;
}

export interface PageTool {
  name: string;
  description: string;
  inputSchema?: unknown;
  readOnly?: boolean;
  consequential?: boolean;
}

export interface PageToolCall {
  name: string;
  args?: unknown;
}

export interface PageToolResult {
  text: string;
  error?: string;
}

export interface PageTools {
  tools: PageTool[];
  lacksWebMCP?: boolean;
}

export interface Painting {
  at: number;
  kind: string;
  value: number;
  element?: string;
}

export interface Pair {
  left: number;
  right: number;
}

export interface Pairing {
  port: number;
  secret: string;
}

export interface Part {
  stream: number;
  text: string;
  last?: boolean;
}

export interface Perceived {
  width: number;
  height: number;
  scale: number;
  touch?: boolean;
  userAgent: string;
  locale: string;
  timezone: string;
  online?: boolean;
  print?: boolean;
  features: Record<string, string>;
}

export type Permission = "geolocation" | "notifications" | "camera or microphone" | "screen sharing" | "device" | "payment" | "passkey" | "credentials" | "program" | "clipboard-read";

export type Phase = "move" | "down" | "up";

export interface Piece {
  index: number;
  name?: string;
  type: string;
  modified?: number;
  bytes: string;
}

export interface Pin {
  ref?: number;
  selector?: string;
  inner?: number;
  box?: Rect;
}

export interface Place {
  latitude: number;
  longitude: number;
  accuracy: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Pointed {
  isDeclined?: boolean;
  elements?: ElementInfo[];
  note?: string;
  around?: Rect;
}

export interface PointerStep {
  phase: Phase;
  point: Point;
  button?: number;
  count?: number;
  modifiers?: number;
  touch?: boolean;
  ref?: number;
  showsHover?: boolean;
}

export interface Policy {
  allowed?: Sites;
  blocked: Sites;
}

export interface Popup {
  url: string;
  tab?: number;
  forbidden?: boolean;
  unprompted?: boolean;
  raised?: boolean;
}

export interface Presumed {
  aiming: Aiming;
  controls: Control[];
  limitMs: number;
}

export interface Profile {
  versions: Versions;
  id: string;
  browser: string;
  name?: string;
  reloading?: boolean;
  current?: number;
}

export interface Proof {
  nonce?: string;
  signature?: string;
}

export interface Question {
  op: string;
  body: unknown;
}

export interface Reading {
  format: string;
  ref?: number;
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Request {
  id: number;
  page: number;
  method: string;
  url: string;
  type: string;
  began: number;
  answered?: number;
  ended?: number;
  status?: number;
  error?: string;
  lost?: boolean;
  redirect?: string;
  bytes?: number;
  from?: string;
  protocolId?: string;
  exchange?: Exchange;
}

export interface Revealed {
  box: Rect;
  seen: Rect;
  scroller?: ElementInfo;
  moved?: boolean;
}

export interface Revealing {
  ref?: number;
  content?: boolean;
  from: Point;
  inner?: InnerSight;
}

export interface Root {
  rtl: boolean;
  class?: string;
}

export type Route = "input" | "chooser" | "drop";

export interface RulePlace {
  ref?: number;
  selector: string;
  index: number;
  total: number;
  property: string;
}

export interface Run {
  ref: number;
  rtl?: boolean;
  boxes: Rect[];
}

export interface Scope {
  ref?: number;
  viewport?: boolean;
  boxes?: boolean;
  allRefs?: boolean;
  wholeValues?: boolean;
  since?: number;
  reuse?: boolean;
  inputAt?: number;
}

export interface Script {
  source: string;
  ref?: number;
  refPrefix: string;
}

export interface Scrolled {
  scroller?: ElementInfo;
  moved?: boolean;
  wheeled?: boolean;
  inner?: number;
  at: Point;
  max: Point;
}

export interface Scrolling {
  ref?: number;
  sideways?: boolean;
  by: Point;
  pages?: number;
}

export interface Searched {
  matches: Record<string, Matches>;
  silent: number;
  aimed?: Aimed;
}

export interface Searching {
  selector: Selector;
  aiming?: Aiming;
}

export interface Selector {
  ref?: number;
  css?: string;
  text?: string;
  role?: string;
  name?: string;
  inner?: Selector;
  exact?: boolean;
  mayBePattern?: boolean;
  only?: Narrowing;
}

export interface SetResult {
  refused?: string;
  accepts?: string[];
  twins?: Twin[];
}

export interface Setting {
  ref: number;
  values: string[];
}

export interface Settled {
  reacted?: boolean;
  noticed?: boolean;
  clicked?: boolean;
  passed?: string[];
  invalid?: string[];
  again?: string[];
  waiting: Waiting;
  later?: boolean;
  goesOn?: boolean;
  unanswered?: boolean;
  starved?: boolean;
  stopped?: Failure;
}

export interface Settling {
  frames: number[];
  limitMs: number;
  isDwelling?: boolean;
  mayGoOn?: boolean;
}

export interface Shown {
  found: number;
  text: string;
}

export interface SideQuery {
  scope: AuditScope;
  root?: Root;
  arabic: boolean;
  texts?: Record<string, string>;
}

export interface SidedBox {
  key: string;
  parent: string;
  ref: number;
  rtl?: boolean;
  gaps?: Pair;
  outside: Pair;
  padding: Pair;
  margin: Pair;
  border: Pair;
  alignsLeft?: boolean;
  hasText?: boolean;
  slack?: number;
  row?: string;
  arrow?: string;
  clipped?: number;
  unseen?: boolean;
}

export interface Sides {
  boxes: SidedBox[];
  texts: Record<string, string>;
  overflow: number;
  frames: number;
  cut?: boolean;
}

export interface Sites {
  domains: string[];
  origins: string[];
}

export interface SmallTarget {
  inline?: boolean;
  native?: boolean;
  neighbours: Rect[];
}

export interface Sought {
  ref: number;
  texts: string[];
  exact?: boolean;
}

export interface Source {
  declaration: string;
  selector?: string;
  within?: string[];
  sheet?: string;
  from?: string;
  place?: CodePlace;
  location?: Location;
}

export interface SourceReading {
  format: string;
  source: PageSource;
}

export interface Step {
  frame: number;
  op: string;
  body: unknown;
}

export interface StepResult {
  body?: unknown;
  error?: Failure;
}

export interface Stop {
  edge?: string;
  ref?: number;
  isFrame?: boolean;
  inner?: number;
  outOfScope?: boolean;
  box?: Rect;
  scroll?: Point;
  loose?: boolean;
  tabIndex?: number;
  parts?: boolean;
  inDialog?: boolean;
  inMenu?: boolean;
  skip?: string;
  seen?: boolean;
  styled?: boolean;
  cover?: string;
  target?: SmallTarget;
}

export interface StorageRequest {
  session?: boolean;
  key?: string;
  value?: string;
}

export interface Stored {
  origin: string;
  items: Item[];
}

export interface Style {
  property: string;
  value: string;
  sources?: Source[];
}

export interface TabInfo {
  tab: number;
  url: string;
  title: string;
  holder?: string;
  mine?: boolean;
  own?: boolean;
  front?: boolean;
  behind?: boolean;
  discarded?: boolean;
  frozen?: boolean;
  advanced?: boolean;
  debugger?: string;
  dialog?: Dialog;
  now?: number;
}

export interface Table {
  element?: ElementInfo;
  columns: string[];
  rows: Cell[][];
  footer: Cell[][];
  others?: ElementInfo[];
  unread?: string;
}

export interface TagPlace {
  name: string;
  attributes?: Item[];
  text?: string;
}

export type Trait = "allowedWhilePaused" | "allowedOnAnySite" | "checksOnlyTopFrame" | "beginsActing" | "onlyReads" | "reachesPage";

export interface Tree {
  document: number;
  url: string;
  title: string;
  nodes: TreeNode[];
  before?: TreeNode[];
  meanwhile?: Meanwhile;
  near?: number[];
  wasMoved?: boolean;
  rewritten?: string[];
  errors?: string[];
  inFront?: InFront;
  version?: number;
  dialogs?: ElementInfo[];
  alerts?: string[];
  focus?: ElementInfo;
  statuses?: string[];
  offScreen?: number;
  view: View;
  partial?: ElementInfo[];
  medium?: Medium;
  tools?: string[];
}

export interface TreeNode {
  role: string;
  name?: string;
  ref?: number;
  control?: boolean;
  states?: string[];
  value?: string;
  length?: number;
  placeholder?: string;
  url?: string;
  box?: Rect;
  frame?: number;
  children?: TreeNode[];
  from?: number;
  count?: number;
}

export interface Twin {
  ref: number;
  group?: string;
  value: string;
}

export interface Typing {
  focusing: Focusing;
  keys?: Keystroke[];
  text?: string;
  expected: Expectation;
}

export interface Versions {
  protocol: number;
  version: string;
}

export interface View {
  viewport: Rect;
  width: number;
  height: number;
  scale: number;
  corner?: Point;
  drawn?: boolean;
  frames?: number[];
  loading?: number;
}

export interface Waiting {
  navigation?: boolean;
  load?: boolean;
  requests?: number;
  downloads?: number;
  timers?: number;
  frames?: number;
  animations?: number;
  transactions?: number;
}

export interface Watching {
  frames: number[];
  isAdded?: boolean;
}

export interface Whereabouts {
  role?: string;
  text: string;
  column?: string;
}

export interface Written {
  location?: Location;
  place?: CodePlace;
}
