package browser

import (
	"io"
	"net/http"
	"os"
	"strconv"
	"testing"

	"offstage/e2e/rig"
)

func TestLinksAndPopupsOpenInTheBackground(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--agent=Understudy")
	agent.Site.Serve("/new", `<h1>New page</h1>`)
	agent.Visit(`<a href="/new?blank" target="_blank">Blank</a> <a href="/new?plain">Plain</a>
		<p onclick="event.stopPropagation()"><a href="/new?stopped" target="_blank">Stopped</a></p>
		<a href="/new?prevented" target="_blank" onclick="return false">Prevented</a>
		<button onclick="window.open('/new?script')">Script</button>
		<form action="/new" target="_blank"><input name="q" value="form"><button>Search</button></form>
		<button onclick="Object.assign(document.createElement('a'), {href: '/new?loose', target: '_blank'}).click()">Loose</button>
		<button onclick="document.forms[0].q.value = 'scripted'; document.forms[0].submit()">Submit</button>
		<form method="post" action="/new" target="_blank"><button>Post</button></form>
		<a target="_blank" onclick="this.href = window.URL.createObjectURL(new Blob(['x']))" href="#">Blob</a>`)
	opens := func(click args, query string) string {
		url := agent.Site.URL("/new?" + query)
		handle := agent.OK("browser_click", click, "opened in the background: "+url).Omits("raised").Match(`New tab (\w+)`)
		person.PageAt(t, url).Has("document.hidden", true)
		return handle
	}
	first := opens(args{"target": "text=Blank"}, "blank")
	opens(args{"target": "text=Stopped"}, "stopped")
	opens(args{"target": "text=Script"}, "script")
	opens(args{"target": "text=Search"}, "q=form")
	opens(args{"target": "text=Loose"}, "loose")
	opens(args{"target": "text=Submit"}, "q=scripted")
	agent.Click("text=Post", "was blocked")
	agent.Click("text=Blob", "was blocked")
	agent.Click("text=Prevented").Omits("New tab")
	agent.OK("browser_advanced_mode", args{"enable": true})
	opens(args{"target": "text=Plain", "button": "middle"}, "plain")
	agent.OK("browser_click", args{"target": "text=Blank"}, "opened in the background").Omits("raised")
	agent.OK("browser_click", args{"target": "text=Blank", "button": "right"})

	agent.OK("browser_wait_for", args{"tab": first, "text": "New page"})
	agent.OK("browser_snapshot", nil, `link "Blank"`) // The current tab has not changed.
	person.Page(t).Has(`[document.hasFocus(), noticed.filter((type) => type !== "resize")]`, []any{true, []string{}})
	person.Worker(t).Has(`chrome.tabGroups.query({}).then((groups) => Promise.all(groups.map(
		async ({id, title}) => [title, (await chrome.tabs.query({groupId: id})).length])))`, []any{[]any{"Offstage: Understudy", 9}})
}

func TestASignInPopupNeedsAdvancedMode(t *testing.T) {
	t.Parallel()
	for name, features := range map[string]string{"window": "width=400,height=400", "tab": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			person := rig.NewPerson(t)
			agent := person.Agent(t)
			agent.Site.Serve("/consent", `<h1>Consent</h1><button onclick="opener.postMessage('token', '*'); window.close()">Allow</button>`)
			agent.Visit(`<button onclick="window.open('{{other}}/consent', 'consent', '` + features + `')">Sign in</button>
				<script>onmessage = ({data}) => document.body.append("Got " + data)</script>`)
			if features != "" {
				agent.Click("text=Sign in", "was blocked", "browser_advanced_mode")
				person.Page(t).Has("noticed", []string{})
			}

			agent.OK("browser_advanced_mode", args{"enable": true})
			popup := agent.Click("text=Sign in", "the person's tab was put back").Match(`New tab (\w+)`)
			person.Page(t).Until("document.hasFocus() && !document.hidden")
			agent.OK("browser_click", args{"tab": popup, "target": "h1"})
			person.Page(t).Has("document.hasFocus()", true)
			agent.OK("browser_click", args{"tab": popup, "target": "text=Allow"}, "The tab has closed")
			agent.OK("browser_wait_for", args{"text": "Got token"})
			person.Page(t).Until("document.hasFocus() && !document.hidden")
		})
	}
}

func TestDownloadsAreAnnouncedWithTheirPath(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Site.Handle("/report", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
		_, _ = io.WriteString(w, "from the server")
	})
	saved := func(reply rig.Reply, want string) {
		t.Helper()
		path, _ := strconv.Unquote(reply.Match(`Downloaded ("[^"]+")`))
		if got, err := os.ReadFile(path); string(got) != want {
			t.Fatalf("%s holds %q (%v)", path, got, err)
		}
	}
	const html = `<a href="/report">Report</a><button onclick="
		Object.assign(document.createElement('a'),
			{href: window.URL.createObjectURL(new Blob(['from the page'])), download: 'notes.txt'}).click()">Export</button>`
	agent.Visit(html)
	saved(agent.Click("text=Report"), "from the server")
	saved(agent.OK("browser_navigate", args{"url": agent.Site.URL("/report")}, "the tab stayed where it was"), "from the server")
	agent.OK("browser_tabs", args{"action": "new", "url": agent.Site.URL("/")})
	saved(agent.Click("text=Export"), "from the page")
	person.Page(t).Has("noticed", []string{})
}
