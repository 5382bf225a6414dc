package page

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"offstage/e2e/rig"
	"offstage/internal/timing"
)

const nothingChanged = "Nothing changed"

func TestADeadClickBesideTickersChangesNothing(t *testing.T) {
	agent := rig.Open(t, `<button id="resend" onclick="n = 5000; draw()">Resend in 900s</button><p>Seen by <b id="seen">0</b> people</p>
		<table><tr><td>Load<td id="load">0</table><div role="progressbar" id="bar" aria-label="Sync" aria-valuenow="0"></div>
		<iframe srcdoc="<p id=clock></p><script>setInterval(() => clock.textContent = 'Clock ' + Date.now(), 20)</script>"></iframe>
		<button>Dead</button><button onclick="setTimeout(() => cart.textContent = 'In the cart: 1', 100)">Add</button><p id="cart"></p>
		<script>var n = 900, ticks = 0;
		function draw() { resend.textContent = "Resend in " + n + "s" }
		var ticker = setInterval(() => { n--; draw(); seen.textContent = load.firstChild.data = bar.ariaValueNow = ++ticks }, 20)</script>`)
	tickers := []string{"Resend in", "Seen by", "Load", "Sync", "Clock"}
	afterTicks := func() { agent.Page.Until(`(window.from ??= ticks) + 3 <= ticks && delete window.from`) }
	afterTicks()
	agent.Click("text=Dead", nothingChanged, "Not the action's doing").Omits(tickers...)
	afterTicks()
	agent.Click("text=Add", `+ "In the cart: 1"`).Omits(tickers...)

	agent.Page.Eval("clearInterval(ticker)")
	agent.Click("#resend", `~ button "Resend in 5000s"`).Omits("Seen by")
	agent.OK("browser_snapshot", args{"mode": "diff"}, `+ "Seen by`, `- "Seen by`, "Sync").Omits("Resend", "cart")
}

func TestClosingAMenuThatIsClosedIsNoReaction(t *testing.T) {
	agent := rig.Open(t, `<button>Dead</button><p id="menu" class="menu" data-state="closed">Menu</p><script>
		onclick = () => { menu.classList.remove("open"); menu.dataset.state = "closed"; menu.firstChild.data = "Menu" }</script>`)
	agent.Click("text=Dead", nothingChanged)
	agent.Page.Eval(`menu.classList.add("open")`)
	agent.Click("text=Dead", "The page reacted")

	openEditor(t, agent, "quill")
	agent.Page.Eval(`document.body.insertAdjacentHTML("afterbegin", "<button>Dead</button>")`)
	agent.Click("text=Dead", nothingChanged)
}

func TestAFeedAndATickerOfWordsAreThePagesOwn(t *testing.T) {
	agent := rig.Open(t, `<p id="news">News</p><ul id="feed"></ul><button onclick="setTimeout(() => {}, 150)">Dead</button><script>var ticks = 0;
		const word = () => [...String(++ticks)].map((digit) => "abcdefghij"[digit]).join("");
		setInterval(() => { news.textContent = "News " + word(); feed.insertAdjacentHTML("afterbegin", "<li>Post " + word()) }, 25)</script>`)
	agent.Page.Until("ticks > 2")
	agent.OK("browser_snapshot", nil)
	agent.Page.Until(`(window.from ??= ticks) + 2 <= ticks`)
	agent.Click("text=Dead", nothingChanged).Omits("News", "Post")
}

// Each tick redraws its line hundreds of times, as a slower ticker does in the course of a long action.
func TestATickerIsThePagesOwnHoweverOftenItDraws(t *testing.T) {
	for name, draw := range map[string]string{
		"new text":          `news.textContent = "News " + word()`,
		"new elements":      `news.innerHTML = "<span>News " + word() + "</span>"`,
		"the same text":     `news.firstChild.data = "News " + word()`,
		"beside many marks": `marks.children[n].dataset.at = ++ticks; if (n === 599) news.textContent = "News " + word()`,
	} {
		t.Run(name, func(t *testing.T) {
			agent := rig.Open(t, `<p id="news">News</p><p id="last">Last</p><div id="marks">`+strings.Repeat("<i></i>", 600)+`</div>
				<button onclick="setTimeout(() => {}, 150)">Dead</button><script>var ticks = 0;
				const word = () => [...String(++ticks)].map((digit) => "abcdefghij"[digit]).join("");
				setInterval(() => { for (let n = 0; n < 600; n++) { `+draw+` } last.textContent = "Last " + word() }, 100)</script>`)
			agent.Page.Until("ticks")
			agent.OK("browser_snapshot", nil)
			agent.Page.Until(`(window.from ??= ticks) < ticks`)
			agent.Click("text=Dead", nothingChanged).Omits("News", "Last")
		})
	}
}

func TestATickerThatDrawsThroughAMessageChannelIsThePagesOwn(t *testing.T) {
	agent := rig.Open(t, `<p id="count">Tick 0</p><button onclick="setTimeout(() => {}, 150)">Dead</button><script>var ticks = 0;
		const {port1, port2} = new MessageChannel();
		port1.onmessage = () => count.textContent = "Tick " + ++ticks;
		setInterval(() => port2.postMessage(0), 15)</script>`)
	agent.Page.Until(`(window.from ??= ticks) + 2 <= ticks`)
	agent.Click("text=Dead", nothingChanged).Omits("Tick")
}

func TestWhatAWorkerOrAStreamDeliversIsTheActionsOnlyIfItAsked(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/stream", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		for timing.Sleep(r.Context(), 15*time.Millisecond) == nil {
			fmt.Fprint(w, "more")
			w.(http.Flusher).Flush()
		}
	})
	rig.ServeAs(agent.Site, "/worker.js", http.StatusOK, `const everyone = new BroadcastChannel("all");
		const serve = (port) => setInterval(() => port.postMessage("tick"), 25);
		onconnect = ({ports}) => serve(ports[0]);
		onmessage = ({ports}) => ports.length ? serve(ports[0]) : postMessage("answer");
		if (self.postMessage) [self, everyone].forEach(serve)`, "Content-Type", "text/javascript")
	agent.Visit(`<p id="own"></p><p id="shared"></p><p id="broadcast"></p><p id="stream"></p><p id="lent"></p>
		<button onclick="setTimeout(() => {}, 150)">Dead</button>
		<button onclick="worker.postMessage(0); setTimeout(() => {}, 500)">Ask</button><p id="answer"></p><script>
		var ticks = {}, count = 0;
		const tick = (line) => ticks[line.id] = line.textContent = "Tick " + line.id + " " + ++count;
		const worker = new Worker("/worker.js");
		worker.onmessage = ({data}) => data === "tick" ? tick(own) : answer.textContent = "The worker has answered";
		new SharedWorker("/worker.js").port.onmessage = () => tick(shared);
		const {port1, port2} = new MessageChannel();
		worker.postMessage(0, [port2]);
		port1.onmessage = () => tick(lent);
		new BroadcastChannel("all").onmessage = () => tick(broadcast);
		fetch("/stream").then(async ({body}) => { for (const reader = body.getReader(); !(await reader.read()).done; ) tick(stream) })</script>`)
	agent.Page.Until(`["own", "shared", "broadcast", "stream", "lent"].every((id) => ticks[id])`)
	agent.OK("browser_snapshot", nil)
	agent.Page.Eval("ticks = {}")
	agent.Page.Until(`["own", "shared", "broadcast", "stream", "lent"].every((id) => ticks[id])`)
	agent.Click("text=Dead", nothingChanged).Omits("Tick")
	agent.Click("text=Ask", `+ "The worker has answered"`).Omits("Meanwhile")
}

// Chrome loads no media in a tab that has never been shown.
func TestAPlayersTimeIsTheActionsOnlyIfItWorkedThePlayer(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Visible}, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(`<video id="player" muted autoplay ontimeupdate="time.textContent = 'At ' + currentTime; ticks++"></video><p id="time"></p>
			<button onclick="setTimeout(() => {}, 550)">Dead</button><button onclick="player.play(); setTimeout(() => {}, 550)">Play</button>
			<script>var ticks = 0;
			const canvas = document.createElement("canvas");
			setInterval(() => canvas.getContext("2d").fillRect(0, 0, 9, 9), 50);
			player.srcObject = canvas.captureStream()</script>`)
		agent.Page.Until("ticks")
		agent.OK("browser_snapshot", nil)
		agent.Page.Until(`(window.from ??= ticks) < ticks`)
		agent.Click("text=Dead", nothingChanged).Omits(`"At `)
		agent.Page.Eval("new Promise((resolve) => { player.onpause = () => resolve(); player.pause() })")
		agent.Click("text=Play", `+ "At `).Omits("Meanwhile")
	})
}

func TestWhatAServerPushesUnaskedIsNotTheActionsDoing(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/prices", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for price := 1; timing.Sleep(r.Context(), 15*time.Millisecond) == nil; price++ {
			fmt.Fprintf(w, "data: %d\n\n", price)
			w.(http.Flusher).Flush()
		}
	})
	agent.Visit(`<p id="price">Price 0</p><button onclick="setTimeout(() => {}, 150)">Dead</button>
		<script>var heard = 0; new EventSource("/prices").onmessage = ({data}) => { heard++; price.textContent = "Price " + data }</script>`)
	agent.Page.Eval("heard = 0")
	agent.Page.Until("heard > 1")
	agent.Click("text=Dead", nothingChanged).Omits("Price")
}

func TestWhatCameBeforeAnActionIsNotItsDoing(t *testing.T) {
	agent := rig.Open(t, `<button onclick="menu.hidden = false">Open</button><p id="menu">Menu</p><button>Dead</button><dialog id="ended">Signed out</dialog>`)
	agent.Page.Eval("menu.hidden = true")
	agent.Click("text=Open", `+ "Menu"`)
	agent.Page.Eval("ended.show()")
	agent.Click("text=Dead", nothingChanged, "by itself:\n+ dialog \"Signed out\"")
}

func TestAResultThatThePagesOwnLoopDrawsIsStillTold(t *testing.T) {
	agent := rig.Open(t, `<button onclick="score++; setTimeout(() => {}, 100)">Hit</button><p id="shown">Score 0</p>
		<script>var score = 0; setInterval(() => shown.textContent = "Score " + score, 10)</script>`)
	agent.Click("text=Hit", `+ "Score 1"`).Omits(nothingChanged)
	agent.Click("text=Hit", `+ "Score 2"`)
}

func TestAMessageThatCameAndWentIsQuoted(t *testing.T) {
	agent := rig.Open(t, `<style>#faded { position: fixed; top: 0; opacity: 0 } #faded.on { opacity: 1 }
		body:not([data-late]) #late { display: none }</style>
		<script>const briefly = (show, hide) => { show(); setTimeout(hide, 300) }</script>
		<button onclick="const p = document.createElement('p'); p.append('Out of stock'); briefly(() => document.body.append(p), () => p.remove())">Add</button>
		<button onclick="briefly(() => note.textContent = 'Link copied', () => note.textContent = '')">Copy</button><span id="note"></span>
		<button onclick="briefly(() => sent.hidden = false, () => sent.hidden = true)">Send</button><p id="sent" hidden>No address</p>
		<button onclick="briefly(() => faded.className = 'on', () => faded.className = '')">Fade</button><p id="faded">Draft kept</p>
		<button onclick="briefly(() => state.firstChild.data = 'Working', () => state.firstChild.data = 'Ready')">Work</button>
		<div id="state" role="status">Ready<style>p { color: red }</style></div>
		<button onclick="briefly(() => tip.showPopover(), () => tip.hidePopover())">Pop</button><p id="tip" popover="manual">Card added</p>
		<button onclick="briefly(() => document.body.dataset.late = 1, () => delete document.body.dataset.late)">Book</button><p id="late">Too late</p>
		<button onclick="briefly(() => this.textContent = 'Shared!', () => this.textContent = 'Share')">Share</button>
		<table><tr><td><button onclick="briefly(() => cell.textContent = 'Row locked', () => cell.textContent = '')">Edit</button><td id="cell"></table>
		<h1>Stored searches</h1><ul id="list"></ul><script>list.innerHTML = "<li>Item".repeat(40);
		function toast(textContent) {
			const box = Object.assign(document.createElement("div"), {textContent});
			briefly(() => document.body.append(box), () => box.remove());
		}</script>
		<button onclick="toast('Loading failed: no permission')">Load</button><button onclick="toast('Could not save, retrying later...')">Keep</button>
		<button onclick="toast('Stored')">Put</button>
		<button onclick="for (const item of list.children) item.className = 'x'; toast('Not allowed')">Mark</button>
		<a href="#" onclick="briefly(() => this.textContent = 'Taken!', () => this.textContent = 'Take'); return false">Take</a>
		<button onclick="briefly(() => slides.append(' …'), () => slides.lastChild.remove())">Turn</button><p id="slides" aria-live="polite">Slide</p>
		<button onclick="briefly(() => steps.textContent = 'One step', () => steps.textContent = 'Two steps')">Grow</button><p id="steps"></p>
		<button onclick="briefly(() => note.textContent = 'Loading…', () => { note.textContent = ''; steps.textContent = 'Loaded' })">Fetch</button>`)
	agent.OK("browser_snapshot", nil).Omits("Draft kept", "No address")
	messages := map[string]string{
		"Add": "Out of stock", "Copy": "Link copied", "Send": "No address", "Fade": "Draft kept", "Work": "Working",
		"Pop": "Card added", "Book": "Too late", "Share": "Shared!", "Edit": "Row locked",
		"Load": "Loading failed: no permission", "Keep": "Could not save, retrying later...", "Put": "Stored", "Mark": "Not allowed", "Take": "Taken!",
	}
	for button, message := range messages {
		agent.Click("text="+button, `Shown for a moment: "`+message+`"`)
	}
	agent.Click("text=Turn").Omits("for a moment")
	agent.Click("text=Grow", `+ "Two steps"`).Omits("for a moment")
	agent.Click("text=Fetch", `+ "Loaded"`).Omits("for a moment")
}

func TestAMoveIsToldAsAMove(t *testing.T) {
	agent := rig.Open(t, `<section aria-label="Backlog"><ul><li id="task" draggable="true">Write the tests</ul></section>
		<section aria-label="Shipped" ondragover="event.preventDefault()" ondrop="shipped.append(task); total.textContent = '2 tasks'">
		<p id="total">1 task</p><ul id="shipped"><li>Fix the build</ul></section>`)
	agent.OK("browser_drag", args{"from": "#task", "to": "#total"}, `+ "2 tasks"`).
		Match(`~ listitem "Write the tests" .*\((moved to region "Shipped" .*, after listitem "Fix the build")\)`)
	agent.Page.Has("task.parentElement.id", "shipped")

	agent.Visit(`<div><h3>Todo</h3><div>Alpha</div><div id="card">Beta<p>Due<p>Monday<p>Kim</div></div><div><h3>Done</h3><div id="done"></div></div>
		<button onclick="done.append(card)">Finish</button>
		<ul><li id="fig">Fig<li>Pear</ul><ul id="basket"></ul><button onclick="basket.append(fig)">Buy</button>`)
	agent.Click("text=Finish", `~ "Beta" (moved after heading "Done")`).Omits("~ heading")
	agent.Click("text=Buy", `~   listitem "Fig" (moved here)`).Omits("- listitem")
}

func TestAPartThatWasRebuiltTheSameIsNoNews(t *testing.T) {
	agent := rig.Open(t, `<div id="bar"><div role="toolbar"><button onclick="hit('cut')">Cut</button><button>Paste</button></div></div>
		<button onclick="bar.innerHTML = bar.innerHTML; said.textContent = 'Opened'">Open</button><p id="said"></p>`)
	cut := agent.OK("browser_snapshot", nil).Ref(`button "Cut"`)
	agent.Click(agent.Click("text=Open", `+ "Opened"`).Omits("toolbar", "Cut", "Paste").Match(cut + ` is now (e\d+)`))
	agent.Site.WasHit("cut")
}

func TestWhenMuchChangesADialogAndWhatIsNearComeFirst(t *testing.T) {
	agent := rig.Open(t, `<div id="above"></div><button onclick="flood()">Go</button><p id="beside"></p><div id="below"></div><dialog id="ask">Go on?</dialog>
		<script>function flood() {
			for (const part of [above, below]) part.innerHTML = Array.from({length: 400}, (_, i) => "<p>Row " + i + " " + part.id).join("");
			below.insertAdjacentHTML("beforeend", "<p role=alert>Two rows are missing");
			below.insertAdjacentHTML("beforeend", "<main>" + "<p>Filler".repeat(50) + "<p class=formError>Pick a day</main><p>Card was declined");
			document.body.insertAdjacentHTML("beforeend", "<div style='position: fixed; top: 0; right: 0'><p>Your session has ended</div>");
			beside.textContent = "800 rows";
			ask.show();
		}</script>`)
	agent.Click("text=Go", `+ "800 rows"`, `+ "Pick a day"`, `+ "Card was declined"`, `+ "Your session has ended"`, "more changes").
		Omits("Row 0 above").Match(`(\n\+ dialog "Go on\?".*\n\+ alert "Two rows are missing")`)
}

func TestGeneratedTextThatARuleChangesFarAwayIsTold(t *testing.T) {
	agent := rig.Open(t, `<style>body:has(#agree:checked) .state::after { content: "agreed" }
		body:has(#agree:checked) footer > ::before { content: "Now " }</style>
		<div><label><input type="checkbox" id="agree"> Agree</label></div><div><p class="state">Terms: </p></div><footer><p>sign</p></footer>`)
	agent.Click("#agree", `+ "Terms: agreed"`, `"Now sign"`)
}

func TestWhatSlidesIntoTheWindowIsNew(t *testing.T) {
	agent := rig.Open(t, `<style>.drawer { position: fixed; top: 0; right: 0; width: 200px; transform: translateX(100%); transition: transform .1s }
		.snack { position: fixed; bottom: 0; translate: 0 100%; transition: translate .05s } .snack.on { translate: none }
		.tools { position: fixed; top: 99px; left: -200px; width: 200px } .tools button { position: absolute; left: 100% }
		:checked ~ .drawer { transform: none }</style>
		<input type="checkbox" aria-label="Cart"><p>Shop</p><div class="drawer" role="dialog">Your basket <button>Checkout</button></div>
		<button onclick="snack.classList.add('on'); setTimeout(() => snack.classList.remove('on'), 300)">Store</button>
		<div id="snack" class="snack">Disk is full</div><div class="tools"><button>Handle</button></div>`)
	agent.OK("browser_snapshot", nil, "Handle").Omits("dialog", "basket", "Checkout", "Disk")
	agent.OK("browser_read", nil, "Shop").Omits("basket", "Disk")
	agent.Click("text=Store", `Shown for a moment: "Disk is full"`)
	agent.Click("role=checkbox", `+   "Your basket"`, `+   button "Checkout"`)
	agent.Click("role=checkbox", "- dialog").Omits("for a moment")
}

func TestATickerIsToldFromTheActionWhateverItShows(t *testing.T) {
	agent := rig.Open(t, `<p>Online: <b id="online">0</b></p><div id="amount">1</div><a href="#">Inbox <b id="unread">0</b></a>
		<button onclick="amount.textContent++; setTimeout(() => {}, 250)">More</button><button onclick="setTimeout(() => {}, 100)">Dead</button>
		<input id="clock" aria-label="Clock" readonly><button onclick="clock.value = 'Reset'">Zero</button><script>var ticks = 0;
		var ticker = setInterval(() => { unread.textContent = clock.value = ++ticks; online.textContent = ticks % 4 }, 20)</script>`)
	afterTicks := func() { agent.Page.Until(`(window.from ??= ticks) + 3 <= ticks && delete window.from`) }
	afterTicks()
	agent.Click("text=More", "].\n+ \"2\"\n- \"1\"").Omits("Inbox")
	agent.Page.Eval("clearInterval(ticker); ticker = setInterval(() => clock.value = ++ticks, 20)")
	agent.OK("browser_snapshot", nil)
	afterTicks()
	agent.Click("text=Dead", "Nothing shows that the action had an effect", "by itself:\n~ textbox \"Clock\"")
	agent.Page.Eval("clearInterval(ticker)")
	agent.OK("browser_snapshot", nil)
	agent.Click("text=Zero", `[value="Reset"]`).Omits("Meanwhile")
}

func TestAMoveOnABoardWithCountsNamesTheCard(t *testing.T) {
	agent := rig.Begin(t)
	board := func(tag, done string) {
		agent.Visit(`<` + tag + ` id="h">Todo (1)</` + tag + `><div><p id="c">Beta</p></div><` + tag + ` id="k">Done (1)</` + tag + `>
			<div id="b">` + done + `</div><button onclick="b.append(c); h.textContent = 'Todo (0)'; k.textContent = 'Done (2)'">Move</button>`)
	}
	board("h3", "<p>Delta</p>")
	agent.Click("text=Move", `~ "Beta" (moved under heading "Done (2)", after "Delta")`, `+ heading "Todo (0)"`).Omits(`~ "Delta"`)
	board("h3", "")
	agent.Click("text=Move", `~ "Beta" (moved after heading "Done (2)")`)
	board("div", "")
	agent.Click("text=Move", `~ "Beta" (moved after "Done (2)")`)

	agent.Visit(`<h3>Todo</h3><p id="h">2</p><p>Alpha</p><p id="c">Beta</p><h3>Done</h3><p id="k">1</p><div id="b"><p>Delta</p></div>
		<button onclick="b.append(c); h.textContent = 1; k.textContent = 2">Move</button>`)
	agent.Click("text=Move", `~ "Beta" (moved under heading "Done", after "Delta")`).Omits(`~ "1"`, `~ "2"`)
}

func TestAMoveBetweenCellsNamesTheThingAndTheColumn(t *testing.T) {
	agent := rig.Open(t, `<table><tr><th>Hour<th>Mon<th>Tue<tr><th>Nine<td><a href="#" id="ev">Meeting</a><td id="c2">
		<tr><th>Ten<td id="c3"><td id="c4"><p id="lunch">Lunch</table>
		<button onclick="c2.append(ev)">Later</button><button onclick="c4.append(ev)">Down</button>
		<button onclick="c3.append(ev.cloneNode(true)); c4.lastChild.remove()">Rebuild</button><button onclick="c2.append(lunch)">Eat</button>`)
	for _, step := range [][2]string{
		{"Later", `link "Meeting" \S+ \(moved to the cell under "Tue" in row "Nine`},
		{"Down", `link "Meeting" \S+ \(moved to the cell under "Tue" in row "Ten.*after "Lunch"`},
		{"Rebuild", `link "Meeting" \S+ \(moved to the cell under "Mon" in row "Ten`},
		{"Eat", `"Lunch" \(moved to the cell under "Tue" in row "Nine`},
	} {
		agent.Click("text="+step[0]).Omits("\n+ ", "\n- ", "~ cell", "~ row").Match("(~ " + step[1] + ")")
	}

	for _, other := range []string{`<td><a href="#" id="b">Bob</a><tr><th>Ten<td>Cy<td>Di`, `<td>Di<tr><th>Ten<td>Cy<td><a href="#" id="b">Bob</a>`} {
		agent.Visit(`<table><tr><th>Hour<th>Mon<th>Tue<tr><th>Nine<td><a href="#" id="a">Ann</a>` + other + `</table>
			<button onclick="const [one, other] = [a, b], from = a.parentNode; other.replaceWith(one); from.append(other)">Swap</button>`)
		swapped := agent.Click("text=Swap").Omits("\n+ ", "\n- ", "~ cell", "~ row")
		swapped.Match(`(~ link "Ann" \S+ \(moved to the cell under "Tue")`)
		swapped.Match(`(~ link "Bob" \S+ \(moved to the cell under "Mon" in row "Nine)`)
	}
}

func TestAValueThatChangesIsNoMoveAndSaysWhereItIs(t *testing.T) {
	agent := rig.Open(t, `<div><p>Subtotal<p id="sub">$10<p>Total<p id="total">$20</div><button onclick="set({sub: '$20', total: '$30'})">Add</button>
		<dl><dt>Open<dd id="opened">1<dt>Closed<dd id="shut">0<dt>Mail<dd id="mail">Yes<dt>Post<dd id="post">No</dl>
		<button onclick="set({opened: 0, shut: 1, mail: 'No', post: 'Yes'})">Close</button>
		<table><tr><th>Item<th>Had<th>Has<th>State<th><tr><td>Ink<td id="had">1<td id="has">2<td id="ink">Due<td><button>Edit</button>
			<tr><td>Pen<td>3<td>4<td id="pen">Paid<td><button>Edit</button></table>
		<button onclick="set({had: 2, has: 1, ink: 'Paid', pen: 'Due'})">Count</button>
		<div id="ranks"><p>30<p>10<p>20</div><button onclick="ranks.append(ranks.firstChild)">Sort</button>
		<script>const set = (texts) => Object.entries(texts).forEach(([id, text]) => document.getElementById(id).textContent = text)</script>`)
	agent.Click("text=Add", `+ "$20" (after "Subtotal", before "Total")`, `+ "$30" (after "Total")`).Omits("moved")
	agent.Click("text=Close", `+ "0" (after "Open", before "Closed")`, `+ "1" (after "Closed", before "Mail")`,
		`+ "No" (after "Mail", before "Post")`, `+ "Yes" (after "Post")`).Omits("moved")
	agent.Click("text=Count", `+ cell "2" (in the cell under "Had" in row "Ink`, `+ cell "1" (in the cell under "Has" in row "Ink`,
		`+ cell "Paid" (in the cell under "State" in row "Ink`, `+ cell "Due" (in the cell under "State" in row "Pen`).Omits("moved")
	agent.Click("text=Sort", `~ "30" (moved after "20")`)

	agent.Visit(`<dl><dt>East<dd id="east">Primary<dt>West<dd id="west">Standby</dl><button onclick="swap(east, west)">Fail over</button>
		<ul><li><p>Job A<p id="a">Running<li><p>Job B<p id="b">Queued</ul><button onclick="swap(a, b)">Next</button>
		<div id="stay"></div><button onclick="stayFrom(4)">Later</button>
		<p>Admins<p>2<p>Members<p id="members">2</p><button onclick="members.textContent++">Invite</button>
		<table><tr><td>Ann<td id="state">Invited<td><button onclick="state.textContent = 'Active'; this.remove()">Approve</button></table><script>
		const swap = (one, other) => [one.textContent, other.textContent] = [other.textContent, one.textContent];
		const stayFrom = (day) => stay.innerHTML = "<p>Arrive<p>Mar " + day + "<p>Leave<p>Mar " + (day + 1);
		stayFrom(3)</script>`)
	agent.Click("text=Fail over", `+ "Standby" (after "East", before "West")`, `+ "Primary" (after "West")`).Omits("moved")
	agent.Click("text=Next", `+ "Queued" (in listitem "Job A`, `+ "Running" (in listitem "Job B`).Omits("moved")
	agent.Click("text=Later", `+ "Mar 4" (after "Arrive"`, `+ "Mar 5" (after "Leave")`).Omits("moved")
	agent.Click("text=Invite", `+ "3" (after "Members")`)
	agent.Click("text=Approve", `~ row "Ann | Active`, `- cell "Invited"`).Omits(`- cell "Ann"`)
}

func TestAControlIsNeverTakenForThatOfAnotherItem(t *testing.T) {
	agent := rig.Open(t, `<main id="cards"></main><script>function draw(tag, ...goods) {
		cards.innerHTML = goods.map((good) => good.split(",")).map(([name, price, stock]) =>
			"<div><" + tag + ">" + name + "</" + tag + "><p>$" + price + "<p>" + stock + "</p><button>Buy</button></div>").join("");
		}</script><button onclick="draw(tag, 'Sofa,10,' + stocks[1], 'Bed,25,' + stocks[0])">Next</button>
		<ul id="list"></ul><button onclick="show(['Jam', ...shown])">Add</button><script>function show(names) {
			while (list.children.length > names.length) list.lastChild.remove();
			while (list.children.length < names.length)
				list.insertAdjacentHTML("beforeend", "<li><b></b> <button onclick='show(shown.slice(1))'>Delete</button>");
			(window.shown = names).forEach((name, i) => list.children[i].firstChild.textContent = name);
		}
		show(["Milk", "Eggs", "Tea"])</script>`)
	for _, setup := range []string{`tag = "h3"; stocks = ["Few", "Many"]`, `tag = "div"; stocks = ["Many", "Many"]`} {
		agent.Page.Eval(setup + `; draw(tag, "Lamp,30," + stocks[0], "Desk,10," + stocks[1])`)
		agent.OK("browser_snapshot", nil)
		agent.Click("text=Next").Omits("moved", "Rebuilt").Match(`("Sofa".*\n\+ "\$10"\n\+ "Many"\n\+ button "Buy")`)
	}
	page := agent.OK("browser_snapshot", nil)
	first, second := page.Match(`"Milk"\n.*\[ref=(\w+)`), page.Match(`"Eggs"\n.*\[ref=(\w+)`)
	agent.Click(first, `- listitem "Milk | Delete"`, second+" is now "+first).Omits("moved", "Tea")
	agent.Click("text=Add", `+   "Jam"`, first+" is now "+second).Omits("moved", "Tea", "\n- ")
}

func TestNewWordsInATickerOfNumbersAreTold(t *testing.T) {
	agent := rig.Open(t, `<button onclick="state = 'Paused'; setTimeout(() => {}, 100)">Pause</button><p id="line">Playing 0</p>
		<button onclick="jobs.push('Beta'); setTimeout(() => {}, 100)">Add</button><ul id="list"><li>Alpha 0 s</ul><script>
		var state = "Playing", jobs = ["Alpha"], ticks = 0;
		setInterval(() => {
			line.textContent = state + " " + ++ticks;
			list.innerHTML = jobs.map((job) => "<li>" + job + " " + ticks + " s").join("");
		}, 20)</script>`)
	agent.Page.Until("ticks > 3")
	agent.Click("text=Pause", "by itself:\n+ \"Paused").Omits("Nothing changed", "Alpha")
	agent.Click("text=Add", "by itself:\n+ listitem \"Beta").Omits("Nothing changed", "Alpha")
}

func TestWhatWasClickedOrDraggedIsWhatHasMoved(t *testing.T) {
	const board = `<div><p>To do</p><div id="card">%s</div></div><div id="done" ondragover="return false" ondrop="done.append(card)"><p>Done</p></div>`
	agent := rig.Open(t, fmt.Sprintf(board, `<span>Write docs</span><button onclick="done.append(card)">Move</button>`))
	agent.Click("text=Move", `~ "Write docs" (moved after "Done")`).Omits(`~ "Done"`)
	agent.Visit(fmt.Sprintf(board, `<p draggable="true">Write docs</p>`))
	agent.OK("browser_drag", args{"from": "text=Write docs", "to": "text=Done"}, `(moved after "Done")`).Omits(`~ "Done"`)

	agent.Visit(`<p>First</p><button>Reply</button><form id="answer"><textarea></textarea></form>
		<p>Second</p><button onclick="this.after(answer)">Quote</button>
		<input aria-label="Name"><p id="complaint">Required</p><input id="mail" aria-label="Mail"><button onclick="mail.after(complaint)">Check</button>`)
	agent.Click("text=Quote", `(moved after button "Quote"`).Omits(`~ "Second"`, `~ button`)
	agent.Click("text=Check", `~ "Required" (moved after textbox "Mail"`).Omits(`~ textbox`)
}

func TestWhenMuchChangesAModalWithoutARoleComesFirst(t *testing.T) {
	const content, cover = `<h2>Session ends soon</h2>Save first <button>Stay</button>`, `position: fixed; inset: 0; background: #0008`
	agent := rig.Begin(t)
	for _, added := range []string{
		`links + '<div style="` + cover + `">` + content + `</div>'`,
		`'<main>' + links + '<div style="` + cover + `"></div><div style="position: fixed; top: 0">` + content + `</div></main>'`,
	} {
		agent.Visit(`<button onclick="flood()">Go</button><script>function flood() {
			const links = Array.from({length: 300}, (_, i) => "<a href=#" + i + ">Result number " + i + "</a> ").join("");
			document.body.insertAdjacentHTML("beforeend", ` + added + `) }</script>`)
		agent.Click("text=Go", "more changes").Match(`(\]\.\n\+ heading "Session ends soon".*\n\+ "Save first"\n\+ button "Stay")`)
	}
}
