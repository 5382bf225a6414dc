package page

import (
	"io"
	"net/http"
	"testing"

	"offstage/e2e/rig"
)

func TestReactControlledInputs(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		page := agent.VisitApp("react")
		agent.Type(page.Ref(`textbox "Name"`), "Zoë", `[value="Zoë"]`)
		agent.Type(page.Ref(`textbox "Code"`), "ab1", `It holds "AB1", which differs`)
		agent.Fails("browser_type", args{"target": page.Ref(`textbox "Frozen"`), "text": "new"}, "NOT_ACTIONABLE", `it holds "fixed"`)
		agent.OK("browser_fill_form", args{"fields": []args{
			{"target": page.Ref(`textbox "Bio"`), "value": "one\n  two"},
			{"target": page.Ref(`combobox "Size"`), "value": "Large"},
			{"target": page.Ref(`textbox "Day"`), "value": "2026-12-31"},
			{"target": page.Ref(`checkbox "Agree"`), "value": true},
		}}, "Filled 4 fields")
		agent.Click(page.Ref(`generic "Plain card"`))
		agent.OK("browser_type", args{"target": page.Ref(`textbox "Name"`), "text": " K", "append": true, "submit": true})
		agent.Page.Has("state", args{
			"name": "Zoë K", "code": "AB1", "bio": "one\n  two", "size": "l", "day": "2026-12-31",
			"agreed": true, "blurs": 1, "card": true, "sent": "Zoë K",
		})
		agent.NeverAttached()
	})
}

func TestVueForm(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.VisitApp("vue")
		agent.OK("browser_fill_form", args{"fields": []args{
			{"target": "text=Name", "value": "Åsa"},
			{"target": "text=Note", "value": "set on change"},
			{"target": "text=Age", "value": 41},
			{"target": "text=Paid", "value": "true"},
			{"target": "select", "values": []string{"Wifi", "Bags"}},
			{"target": "text=News", "value": "true"},
		}})
		agent.Click("text=Send")
		agent.Page.Has("JSON.parse(JSON.stringify(state))", args{
			"name": "Åsa", "note": "set on change", "age": 41, "plan": "paid", "extras": []string{"Wifi", "Bags"}, "news": true, "sent": true,
		})
		agent.NeverAttached()
	})
}

// Each step takes its target from the reply before it, as an agent would.
func TestComponentLibraries(t *testing.T) {
	t.Parallel()
	for _, library := range []string{"mui", "radix"} {
		t.Run(library, func(t *testing.T) {
			rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
				page := agent.VisitApp(library)
				agent.Click(agent.Click(page.Match(`combobox "Fruit[^"]*" \[ref=(\w+)`)).Ref(`option "Cherry"`))
				agent.Click(agent.Click(page.Ref(`button "Actions"`)).Ref(`menuitem "Archive"`))

				agent.Click(page.Ref(`button "Delete"`), `dialog "Really?"`)
				agent.Press("Escape")
				agent.Page.Has(`[state.deleted, !!document.querySelector("[role=dialog]")]`, []bool{false, false})
				agent.Click(agent.Click(page.Ref(`button "Delete"`)).Ref(`button "Confirm"`))

				if library == "radix" {
					page = agent.Click("text=Pick a city")
				}
				agent.Type(page.Ref(`combobox "City"`), "Zür")
				agent.Click(`role=option[name="Zürich"]`)
				agent.Page.Has("state", args{"fruit": "Cherry", "command": "archive", "deleted": true, "city": "Zürich"})
				agent.OK("browser_snapshot", nil).Omits("Open:", "option", "menuitem")
				agent.NeverAttached()
			})
		})
	}
}

func TestSortableLists(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.VisitApp("sortable")
		agent.OK("browser_drag", args{"from": "text=html5 a", "to": "text=html5 c"})
		agent.OK("browser_drag", args{"from": "text=pointer d", "to": "text=pointer b"})
		agent.Page.Has("state", args{"html5": "bcad", "pointer": "adbc"})
		agent.NeverAttached()
	})
}

func TestRow500OfAVirtualList(t *testing.T) {
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.VisitApp("virtual").Says("[scrollable]").Omits("Row 500")
		scrolled := agent.OK("browser_scroll", args{"dy": 500 * 30}, "to 15000 of 29700 px")
		agent.Click(scrolled.Ref(`button "Row 500"`))
		agent.Page.Has("state.picked", 500)
		agent.OK("browser_scroll", args{"direction": "bottom"}, "the bottom", "Row 999")
		agent.OK("browser_scroll", args{"direction": "down"}, "Did not move")
		agent.NeverAttached()
	})
}

func TestContentMountedByAnIntersectionObserver(t *testing.T) {
	const html = `<h1>A page with a lazy part far below</h1><div style="height: 3000px"></div><div id="lazy" style="height: 20px"></div><script>
		new IntersectionObserver(([entry]) => {
			if (entry.isIntersecting) lazy.innerHTML = '<button onclick="hit(\'lazy\')">Mounted</button>';
		}).observe(lazy);
	</script>`
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Visit(html).Omits("Mounted")
		agent.NeverAttached()
		scrolled := agent.OK("browser_scroll", args{"direction": "bottom"})
		agent.Click(scrolled.Ref(`button "Mounted"`))
		agent.Site.WasHit("lazy")
		agent.NeverAttached()
	})
}

func TestStrictCSPWithTrustedTypes(t *testing.T) {
	const html = `<!doctype html><title>Strict</title><form><label>Name <input></label><button>Save</button></form><p id="said"></p>
		<article><p>A paragraph, with commas, long enough to be taken for an article by a reader that looks for one, which has to
		rebuild the page from its markup when it finds too little text, and so meets the policy that forbids such a thing.</p></article>
		<script nonce="n">
			window.violations = 0;
			addEventListener("securitypolicyviolation", () => violations++);
			document.forms[0].addEventListener("submit", (event) => {
				event.preventDefault();
				said.textContent = "Saved " + event.target.elements[0].value;
			});
		</script>`
	rig.InEveryMode(t, func(_ *testing.T, agent *rig.Agent) {
		agent.Site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-n'; require-trusted-types-for 'script'; trusted-types 'none'")
			_, _ = io.WriteString(w, html)
		})
		agent.OK("browser_navigate", args{"url": agent.Site.URL("/")})
		agent.OK("browser_type", args{"target": "text=Name", "text": "Kim", "submit": true}, `+ "Saved Kim"`)
		for _, format := range []string{"markdown", "text", "html"} {
			agent.OK("browser_read", args{"format": format}, "A paragraph, with commas")
		}
		agent.Page.Has("[said.textContent, violations]", []any{"Saved Kim", 0})

		if eval := (args{"expression": "said.textContent"}); agent.Mode == rig.Advanced {
			agent.OK("browser_eval", eval, `"Saved Kim"`)
		} else {
			agent.Fails("browser_eval", eval, "ADVANCED_MODE_REQUIRED", "Content Security Policy")
		}
		agent.NeverAttached()
	})
}
