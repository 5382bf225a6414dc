package page

import (
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestFramesAreToldApartWithoutAMessage(t *testing.T) {
	agent := rig.Begin(t)
	const listener = `<script>addEventListener("message", (event) => hit("heard " + JSON.parse(event.data)))</script>`
	agent.Site.Serve("/says", listener+`<script>document.write("Says " + location.search.slice(1) + name)</script>`)
	agent.Visit(listener + `<iframe title="Last" id="last" src="{{other}}/says?last"></iframe><div id="host"></div><script>
		last.insertAdjacentHTML("beforebegin", '<iframe title="First" src="{{other}}/says?first"></iframe>');
		host.attachShadow({mode: "closed"}).innerHTML = '<iframe title="A" src="{{other}}/says?a"></iframe><iframe title="B" src="{{other}}/says?b"></iframe>' +
			'<iframe title="C" name="c" src="{{other}}/says"></iframe><iframe title="D" name="d" src="{{other}}/says"></iframe>' +
			'<iframe title="E" srcdoc="Says e"></iframe><iframe title="F" srcdoc="Says f"></iframe>'</script>`)
	page := agent.OK("browser_snapshot", nil)
	for title, says := range map[string]string{"First": "first", "Last": "last", "A": "a", "B": "b", "C": "c", "D": "d", "E": "e", "F": "f"} {
		page.Match(`iframe "` + title + `".*\n *- ("Says ` + says + `")`)
	}
	agent.OK("browser_read", nil)
	agent.OK("browser_find", args{"text": "says"}, "8 matches")
	agent.OK("browser_get_console_logs", nil).Omits("SyntaxError")
	agent.Site.WasHit()
}

func TestAFrameAtABlobsAddressIsReadAndWorkedIn(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden, rig.Visible}, func(t *testing.T, agent *rig.Agent) {
		rig.ServeAs(agent.Site, "/may.pdf", http.StatusOK, statement)
		agent.Visit(`<button onclick="preview()">Preview</button><script>
			const show = (blob) => document.body.append(Object.assign(document.createElement("iframe"), {src: URL.createObjectURL(blob)}));
			async function preview() {
				show(new Blob(['<button onclick="parent.hit(1)">Inside</button>'], {type: "text/html"}));
				show(await (await fetch("/may.pdf")).blob());
			}</script>`)
		defer func() {
			// This tells a frame that Chrome never loaded from one that we failed to reach.
			if t.Failed() {
				agent.Call("browser_eval", args{"expression": `[...document.querySelectorAll("iframe")]
					.map(({contentDocument: inner}) => [inner?.URL, inner?.readyState, inner?.contentType])`})
			}
		}()
		agent.Click("text=Preview")
		agent.Click("text=Inside")
		agent.Site.WasHit("1")
		rig.Eventually(t, "the PDF's text", func() bool {
			return strings.Contains(agent.OK("browser_find", args{"text": "balance"}).Text, "Balance 82.50")
		})
	})
}

// Chrome keeps the window of a frame's first, empty document for the next one, and goes on calling it about:blank.
func TestAnEmptyFrameThatIsLaterGivenABlobIsRead(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/empty", "")
	agent.Visit(`<button onclick="preview()">Preview</button><iframe id="blank"></iframe><iframe id="waiting" loading="lazy"
		style="margin-top: 50000px" src="/empty"></iframe><script>
		function preview() {
			waiting.loading = "eager";
			for (const frame of [blank, waiting]) {
				const html = '<button onclick="parent.hit(frameElement.id)">In ' + frame.id + "</button>";
				frame.src = URL.createObjectURL(new Blob([html], {type: "text/html"}));
			}
		}</script>`)
	agent.Click("text=Preview", `+ button "In blank"`, `+ button "In waiting"`)
	agent.Click("text=In blank")
	agent.Click("text=In waiting")
	agent.Site.WasHit("blank", "waiting")
}

func TestABlobsFrameFromBeforeTheTabWasHeldIsRead(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	rig.ServeAs(agent.Site, "/may.pdf", http.StatusOK, statement)
	agent.Site.Serve("/", `<body><script>
		let loaded = 0;
		const show = (blob) => document.body.append(Object.assign(document.createElement("iframe"),
			{src: URL.createObjectURL(blob), onload: () => loaded++}));
		show(new Blob(["<button>Inside</button>"], {type: "text/html"}));
		fetch("/may.pdf").then((response) => response.blob()).then(show)</script>`)
	person.Opens(t, agent.Site.URL("/")).Until("loaded === 2")
	agent.OK("browser_tabs", args{"action": "select", "tab": rig.HandleOf(agent, agent.Site.URL("/"))})
	agent.OK("browser_snapshot", nil, `button "Inside"`)
	agent.OK("browser_find", args{"text": "balance"}, "Balance 82.50")
}
