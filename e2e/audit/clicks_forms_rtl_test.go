package audit

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

var (
	ruleLine     = regexp.MustCompile(`^\[\w+\] .* \(([\w-]+)\)`)
	instanceLine = regexp.MustCompile(`^  - (?:#\d+ )?\S+(?: "[^"]*")? at "([^"]*)"`)
)

// wantListed checks all that an audit's reply lists, each as "rule selector", with a "?" before those undecided.
func wantListed(t *testing.T, reply rig.Reply, want ...string) {
	t.Helper()
	var got []string
	var doubt, rule string
	for line := range strings.Lines(reply.Text) {
		if match := ruleLine.FindStringSubmatch(line); match != nil {
			rule = match[1]
		} else if match := instanceLine.FindStringSubmatch(line); match != nil {
			got = append(got, doubt+rule+" "+match[1])
		} else if strings.HasPrefix(line, "Undecided") {
			doubt = "?"
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		t.Fatalf("the reply lists\n  %s\nnot\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func TestDeadClicks(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/next", "Next")
	agent.Visit(`<p id="clock"></p><input id="name"><p id="panel" hidden>Panel</p>
		<button id="dead" onclick="console.log('later')">Save</button> <a id="hash" href="#">Pricing</a> <a id="nowhere" href="#gone">Team</a>
		<div id="card" style="cursor: pointer"><b>Tea</b> <i>6 EUR</i></div>
		<button id="throws" onclick="missing.rows">Export</button> <button id="fails" onclick="fetch('/missing')">Sync</button>
		<button id="disabled" aria-disabled="true" onclick="sessionStorage.published = 1">Publish</button> <button aria-disabled="true">Archive</button>
		<button onclick="panel.hidden = false">Show</button> <button onclick="document.querySelector('#name').value = 'a'">Fill</button>
		<button onclick="document.querySelector('#name').focus()">Edit</button> <button onclick="window.scrollTo(0, 500)">Down</button>
		<button onclick="event.isTrusted && fetch('/next')">Ping</button>
		<button onclick="confirm('Sure?') && confirm('Really?') && hit('deleted')">Delete</button>
		<button onclick="window.open('/next')">Open</button> <span style="cursor: pointer"><a href="/next">Next</a></span>
		<a href="{{other}}/next" onclick="hit('left')">Partner</a> <a href="mailto:a@example.com">Write</a>
		<button onclick="hit('out')">Sign out</button> <button class="danger" onclick="hit('excluded')">Wipe</button> <button disabled>Off</button>
		<div style="height: 3000px"></div>
		<script>
			// A port's messages belong to no timer, so only the idle copy shows that this clock is the page's own.
			const { port1, port2 } = new MessageChannel();
			port1.onmessage = () => { clock.textContent = Date.now(); };
			setInterval(() => port2.postMessage(0), 100);
			console.error("Uncaught at load");
		</script>`)
	reply := agent.OK("audit_dead_clicks", args{"exclude": ".danger", "settleMs": 150}, "8 elements alive",
		`"Show" changed the page`, `"Fill" changed a field`, `"Edit" moved the focus`, `"Down" scrolled`, `"Ping" requested GET`,
		`"Delete" opened a dialog`, `"Open" asked for a new tab`, `"Next" went to`, "it wrote to storage", "missing is not defined", "/missing → 404",
		`(excluded): button "Wipe"`, `(may sign out): button "Sign out"`, `link "Partner", link "Write"`).Omits("Not covered")
	wantListed(t, reply, "dead-click #dead", "dead-click #hash", "dead-click #nowhere", "dead-click #card",
		"broken-click #throws", "broken-click #fails", "disabled-but-works #disabled")
	reply.Picture()
	agent.Site.WasHit()
	agent.Page.Has(`[panel.hidden, sessionStorage.length]`, []any{true, 0})
	agent.OK("browser_tabs", args{"action": "status"}).Omits("/next")
	agent.Person.Page(t).Has("document.hidden", false)
}

func TestWhatAPageRequestsAsItStartsIsNotAClicksDoing(t *testing.T) {
	agent := rig.Begin(t)
	// The worker of the idle copy loads its plug-in at once. That of a clicked copy is held up until the click.
	var loads atomic.Int32
	agent.Site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<p id="out"></p><button id="show" onclick="out.textContent = 'Shown'; start()">Show</button>
			<button id="retry" onclick="fetch('/list')">Retry</button>
			<script>
				const worker = new Worker("/worker.js");
				const start = () => { worker.postMessage(0); return fetch("/worker.js"); };
				fetch("/list");
				if (%d <= 2) start();
			</script>`, loads.Add(1))
	})
	rig.ServeAs(agent.Site, "/worker.js", http.StatusOK, `onmessage = () => fetch("/plug-in")`, "Content-Type", "text/javascript")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")})
	wantListed(t, agent.OK("audit_dead_clicks", nil, `"Show" `, "/list → 404").Omits("plug-in"), "broken-click #retry")
}

func TestForms(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/save", func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.FormValue("name"), "'N") {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
	agent.Visit(`<form id="faulty" novalidate onsubmit="event.preventDefault(); fetch('/save', {method: 'POST', body: new FormData(this)})">
			<input id="name" name="name" aria-label="Name" required oninput="echo.innerHTML = this.value">
			<input id="code" aria-label="Code" oninput="this.value = this.value.slice(0, 5)">
			<input id="city" aria-label="City" onchange="this.value.length > 999 && missing.city">
			<input id="bio" aria-label="Bio" onchange="about.innerHTML = this.value.replace('src=', 'alt=')">
			<input type="hidden" name="csrf"><input type="file" name="photo"><input name="id" readonly><button id="save">Save</button>
		</form><p id="echo"></p><p id="about"></p>
		<div id="formless"><input aria-label="Nickname" maxlength="8"><button id="mute">Continue</button></div>`)
	reply := agent.OK("audit_forms",
		args{"target": "#faulty", "submit": true, "strategies": []string{"empty", "spaces_only", "maxlength", "special_chars", "xss"}},
		"kept 5 of 10000 characters", "missing is not defined", "/save → 500", `"csrf" (hidden input)`, `"photo" (file input)`,
		`"id" (read-only)`, `the browser finds invalid "Name"`)
	wantListed(t, reply, "input-runs-as-script #name", "input-becomes-markup #bio", "form-throws #faulty", "form-request-fails #save",
		"required-not-enforced #name", "blank-accepted #name", "undeclared-limit #code", "input-overflows #faulty")
	reply.Picture()

	formless := args{"target": "#formless", "strategies": "maxlength"}
	wantListed(t, agent.OK("audit_forms", formless, "filled 1", "Submitting, which submit turns on").Omits("request"))
	formless["submit"] = true
	wantListed(t, agent.OK("audit_forms", formless, "no request was made"), "silent-submit #mute")
	agent.Fails("audit_forms", args{"target": "#echo"}, "NOT_FOUND", "nothing was checked")
	agent.Page.Has(`document.querySelector("#name").value`, "")
}

func TestDestructiveAuditsRunOnlyOnSitesForTesting(t *testing.T) {
	agent := rig.Begin(t, "--allow-origin=127.0.0.1") // Whatever happens, nothing leaves this machine.
	for _, tool := range []string{"audit_forms", "audit_dead_clicks"} {
		agent.Fails(tool, args{"url": "https://shop.invalid/"}, "POLICY_DENIED", "--test-origin")
	}
	listed, err := agent.Session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range listed.Tools {
		hint := tool.Annotations.DestructiveHint
		if want := tool.Name == "audit_forms" || tool.Name == "audit_dead_clicks"; want != (hint != nil && *hint) {
			t.Errorf("%s: being marked destructive should be %v", tool.Name, want)
		}
	}
}

// Each fault is followed by its correct twin.
const directions = `<style>
		.box { position: relative; height: 24px } .box > * { position: absolute; width: 60px } .row { display: flex }
		:dir(rtl) #twice { flex-direction: row-reverse } .flips:dir(rtl) { scale: -1 1 } i { display: inline-block; width: 12px; height: 12px }
		.rtl { direction: rtl }
	</style>
	<div class="box"><b id="stuck" style="left: 10px">New</b></div><div class="box"><b style="inset-inline-start: 10px">New</b></div>
	<div id="left" style="text-align: left"><p>One</p><p>Two</p></div><div style="text-align: start"><p>One</p></div>
	<p id="padded" style="padding-left: 24px">Text</p><p style="padding-inline-start: 24px">Text</p>
	<div class="row" id="twice"><span>First</span><span>Second</span></div><div class="row"><span>First</span><span>Second</span></div>
	<p>Next <i id="arrow" class="icon-chevron-right"></i></p><p>Next <i class="icon-chevron-right flips"></i> and ›</p>
	<a id="skip" href="#left" style="position: absolute; left: -9999px">Skip</a><a href="#left" style="position: absolute; inset-inline-start: -9999px">Skip</a>
	<pre dir="ltr" style="text-align: left; padding-left: 20px">a → b</pre><div style="width: 200px; margin: auto">Centred</div>`

func TestRightToLeft(t *testing.T) {
	agent := rig.Open(t, directions)
	reply := agent.OK("audit_rtl", nil, `b "New" at "#stuck"`)
	wantListed(t, reply, "not-mirrored #stuck", "text-left-aligned #left", "physical-spacing #padded", "reversed-twice #twice",
		"arrow-not-flipped #arrow", "rtl-overflow #skip")
	reply.Picture()
	agent.Page.Has(`[document.dir, stuck.textContent]`, []string{"", "New"})
	agent.OK("audit_rtl", args{"trigger": "class:arabic"}, "WARNING: The page never became right-to-left", "never-rtl").Omits("Passed")

	const small = `<style>.rtl { direction: rtl }</style><p id="padded" style="padding-left: 24px">%s</p><p class="old" style="float: left">Old</p>`
	agent.Site.Serve("/ar", `<html dir="rtl">`+fmt.Sprintf(small, "نص أطول بكثير"))
	agent.Visit(fmt.Sprintf(small, "Text") + `<script>if (navigator.language === "ar") document.dir = "rtl"</script>`)
	for _, trigger := range []string{"class:rtl", "locale:ar", agent.Site.URL("/ar")} {
		wantListed(t, agent.OK("audit_rtl", args{"trigger": trigger, "exclude": ".old"}, "Passed: mirroring"), "physical-spacing #padded")
	}
}

func TestACorrectPageOfRealComponentsHasNoFindings(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/join", "")
	agent.VisitApp("signup")
	agent.OK("audit_rtl", nil, "no findings.")
	agent.OK("audit_forms", args{"submit": true, "strategies": []string{"valid", "empty", "spaces_only", "xss"}}, "no findings.",
		`the page says "Welcome, Ada Lovelace"; submitting requested POST`, "the browser stopped the submit")
	// The one dead button ripples as the others do.
	wantListed(t, agent.OK("audit_dead_clicks", args{"url": agent.Site.URL("/?dead"), "settleMs": 100}, "3 elements alive").
		Omits("Not covered"), "dead-click #help")
}
