package browser

import (
	"net/http"
	"strings"
	"testing"

	"offstage"
	"offstage/e2e/rig"
)

// named is the address of a path on the agent's site, under a name of its own.
func named(agent *rig.Agent, name, path string) string {
	return strings.Replace(agent.Site.OtherURL(path), "localhost", name+".localhost", 1)
}

func TestAskComesOnceForASite(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--agent=Viola", "--allow-origin=localhost")
	agent.Site.Serve("/", `<script>hit(location.hostname); var clicks = 0</script><button onclick="clicks++">Go</button>`)
	popup := person.Popup(t)
	popup.Press("Ask me first")
	popup.Shows("All: Ask")
	popup.Eval("setTimeout(window.close), 0")
	person.Page(t).Until("document.hasFocus() && !(noticed.length = 0)")

	shop := args{"url": named(agent, "shop", "/")}
	agent.Fails("browser_navigate", shop, "APPROVAL_PENDING", "shop.localhost", "Nothing was done")
	rig.BadgeBecomes(t, person, "!")
	agent.Site.WasHit()
	person.Page(t).Has("noticed", []string{})
	popup = person.Popup(t)
	popup.Press("This time: Viola on shop.localhost")
	rig.BadgeBecomes(t, person, "1")
	agent.OK("browser_navigate", shop)
	for range 49 {
		agent.Click("button")
	}
	person.PageAt(t, named(agent, "shop", "/")).Has("clicks", 49)
	agent.OK("browser_navigate", args{"url": named(agent, "eu.shop", "/")})
	popup.Has(`document.getElementById("questions").childElementCount`, 0)

	// An answer in time lets the waiting call go on.
	visit := func(asker *rig.Agent, name, answer string) rig.Reply {
		waited := rig.Later(asker, "browser_navigate", args{"url": named(agent, name, "/")})
		popup.Press(answer)
		return waited()
	}
	visit(agent, "mail", "This run").Says(`button "Go"`)
	visit(agent, "wiki", "Always").Says(`button "Go"`)
	visit(agent, "shop", "No: ").Says("POLICY_DENIED", "does not want you to use shop.localhost")
	agent.OK("browser_navigate", args{"url": named(agent, "mail", "/")})
	other := person.Agent(t)
	other.OK("browser_navigate", args{"url": named(agent, "wiki", "/")})
	visit(other, "mail", "No: ").Says("POLICY_DENIED")
	agent.Site.WasHit("shop.localhost", "eu.shop.localhost", "mail.localhost", "wiki.localhost", "mail.localhost", "wiki.localhost")

	popup.Press("Ask again: Viola on mail.localhost")
	rig.Eventually(t, "the answer to be taken back", func() bool {
		return strings.HasPrefix(agent.Call("browser_snapshot", nil).Text, "APPROVAL_PENDING")
	})
}

func TestAskCoversEveryWayToASite(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	got := noteArrivals(agent.Site, "/there")
	there := func(name string) string { return named(agent, name, "/there?"+name) }
	agent.Site.Handle("/redirect", http.RedirectHandler(there("redirect"), http.StatusFound).ServeHTTP)
	agent.Site.Serve("/links", `<a href="`+there("fetch")+`">Asked</a> <a href="`+there("blocked")+`">Blocked</a>`)
	popup := person.Popup(t)
	popup.SetAccess("All other sites", "ask")
	popup.SetAccess("127.0.0.1", "allow")
	popup.SetAccess("blocked.localhost", "block")

	agent.Visit(`<iframe src="`+there("frame")+`"></iframe><a href="`+there("link")+`">Link</a>
		<a href="`+there("tab")+`" target="_blank">Tab</a>`).Says("APPROVAL_PENDING", "frame.localhost")
	agent.Click("text=Link", "APPROVAL_PENDING", "link.localhost")
	agent.Click("text=Tab", "APPROVAL_PENDING", "tab.localhost")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/links")})
	agent.OK("audit_links", nil, "has not approved", "does not allow")
	agent.Fails("audit_seo", args{"url": there("scratch")}, "APPROVAL_PENDING")
	redirect := args{"url": agent.Site.URL("/redirect")}
	agent.Fails("browser_navigate", redirect, "APPROVAL_PENDING", "redirect.localhost")
	got.are(t)

	popup.Has(`[...document.querySelectorAll("#questions strong")].map((site) => site.textContent.split(".")[0])`,
		[]string{"frame", "link", "tab", "fetch", "scratch", "redirect"})
	for _, name := range []string{"redirect", "link", "frame"} {
		popup.Press("This run: test on " + name)
		popup.Shows(name + ".localhost · allowed")
	}
	agent.OK("browser_navigate", redirect)
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")}).Omits("APPROVAL_PENDING")
	agent.Click("text=Link", "Navigated to")
	if count := len(got.all()); count != 3 {
		t.Errorf("the approved sites had %d requests, not 3", count)
	}
}

func TestNoAgentCanAnswerOrSeeWhatIsNotApproved(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--debugger=always")
	agent.Site.Serve("/inbox", `<title>Private title</title>Private text`)
	person.Opens(t, agent.Site.OtherURL("/inbox"))
	inbox := rig.HandleOf(agent, agent.Site.OtherURL("/inbox"))
	agent.Visit("Its own")
	own := rig.HandleOf(agent, agent.Site.URL("/"))
	popup := person.Popup(t)
	popup.SetAccess("localhost", "ask")
	popup.Eval("setTimeout(window.close), 0")
	agent.OK("browser_tabs", args{"action": "list"}, "must approve").Omits("Private", "/inbox")
	agent.Fails("browser_tabs", args{"action": "select", "tab": inbox, "force": true}, "APPROVAL_PENDING")

	const page = offstage.ExtensionOrigin + "/extension/popup.html"
	agent.Fails("browser_navigate", args{"url": page}, "BAD_ARGS")
	agent.Page.Session(func(call func(string, args, any)) { call("Page.navigate", args{"url": page}, nil) })
	person.PageAt(t, page).Until(`document.querySelector("#questions button")`)
	agent.Fails("browser_click", args{"tab": own, "x": 50, "y": 140}, "POLICY_DENIED")
	agent.Fails("browser_tabs", args{"action": "select", "tab": own}, "POLICY_DENIED")
	agent.OK("browser_tabs", args{"action": "list"}).Omits("chrome-extension")
	rig.BadgeBecomes(t, person, "!")
}

func TestAReadOnlySiteCanOnlyBeRead(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Site.Serve("/notes", `<html lang="en"><button onclick="hit('click')">Save</button>
		<textarea aria-label="Note" onkeydown="hit('key')"></textarea><p style="height: 3000px">Notes`)
	person.Popup(t).SetAccess("localhost", "readOnly")
	notes := agent.Site.OtherURL("/notes")

	agent.OK("browser_navigate", args{"url": notes}, "Notes")
	agent.OK("browser_scroll", args{"direction": "down"})
	for tool, given := range map[string]args{
		"browser_click":       {"target": "button"},
		"browser_type":        {"target": "textarea", "text": "x"},
		"browser_eval":        {"expression": "hit('script')"},
		"browser_wait_for":    {"expression": "hit('script')"},
		"browser_storage":     {"area": "cookies", "action": "set", "key": "a", "value": "b"},
		"audit_accessibility": {"checks": []string{"keyboard"}},
	} {
		agent.Fails(tool, given, "POLICY_DENIED", "read only")
	}

	// From a page on another site: in a frame, in a scratch tab, and with real input.
	agent.Visit(`<iframe src="` + notes + `"></iframe>`).Says("Save")
	agent.Fails("browser_click", args{"target": "text=Save"}, "POLICY_DENIED", "read only")
	agent.Fails("audit_accessibility", args{"url": notes, "checks": []string{"keyboard"}}, "POLICY_DENIED", "read only")
	agent.OK("browser_advanced_mode", args{"enable": true})
	if !agent.Call("browser_click", args{"target": "text=Save"}).IsError {
		t.Error("a real click went into the frame")
	}
	agent.Site.WasHit()
}
