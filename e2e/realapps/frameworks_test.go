//go:build realapps && linux

package realapps

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// shop is one small app, written for a framework in e2e/frameworks/testdata. Its button throws, and its price has a colour.
type shop struct {
	folder, server, command string
	// card is the component's file. The rest are places as a reply must give them.
	card, logs, calls, button, colour string
	// components are parts of the tree, and owner the end of the button's chain.
	components []string
	owner      string
}

var (
	hotUpdate = args{"until": "hotUpdate", "timeoutMs": loadTimeoutMs}
	appReady  = args{"until": "appReady", "timeoutMs": loadTimeoutMs}
)

func TestFrameworksNext(t *testing.T) {
	shop{
		folder: "next", server: "Next.js", command: "next dev --hostname 127.0.0.1 --port", card: "app/Card.jsx",
		logs: "Card.jsx:6:", calls: "Card.jsx:7:", button: "Card.jsx:12", colour: "app/shop.css:8",
		components: []string{"- Shelf (server)", "page.jsx:5", `- Card [props: name="Tea"]`}, owner: "< Shelf (server) from ",
	}.develop(t, func(app *application, agent *rig.Agent) {
		app.edit(t, "app/page.jsx", "Shop<", "Store<")
		agent.OK("browser_wait_for", hotUpdate, "Next.js updated", `heading "Store"`)
	})
}

func TestFrameworksSvelteKit(t *testing.T) {
	shop{
		folder: "sveltekit", server: "SvelteKit", command: "vite dev --host 127.0.0.1 --port", card: "src/Card.svelte",
		logs: "Card.svelte:6:", calls: "Card.svelte:7:", button: "Card.svelte:13", colour: "Card.svelte:19",
		components: []string{"- +page from src/routes/+page.svelte:5", "- Card from src/Card.svelte:11"}, owner: "< +page from src/routes/+page.svelte:7",
	}.develop(t)
}

func TestFrameworksNuxt(t *testing.T) {
	shop{
		folder: "nuxt", server: "Nuxt", command: "nuxt dev --host 127.0.0.1 --port", card: "app/components/Card.vue",
		logs: "Card.vue:6:", calls: "Card.vue:7:", button: "Card.vue:14", colour: "/app/components/Card.vue:21",
		components: []string{`- Card [props: name="Tea"]`, "Card.vue:12"}, owner: "app/app.vue:4",
	}.develop(t)
}

func TestFrameworksWebpack(t *testing.T) {
	shop{
		folder: "webpack", server: "webpack", command: "webpack serve --host 127.0.0.1 --port", card: "src/Card.jsx",
		logs: "Card.jsx:6:", calls: "Card.jsx:7:", button: "Card.jsx:12", colour: "src/shop.css:8",
		components: []string{"- Shelf from src/index.jsx:6", `- Card [props: name="Tea"] from src/Card.jsx:10`}, owner: "< Shelf from src/index.jsx:8",
	}.develop(t)
}

// Webpack keeps a map either with each module or beside the bundle.
func TestFrameworksVueLoader(t *testing.T) {
	for _, devtool := range []string{"eval-source-map", "source-map"} {
		t.Run(devtool, func(t *testing.T) {
			app := shop{folder: "vue-loader", command: "webpack serve --devtool " + devtool + " --host 127.0.0.1 --port"}.serve(t)
			person := rig.NewPerson(t)
			agent := person.Agent(t)
			agent.Page = person.PageAt(t, app.url("/"))
			agent.OK("browser_navigate", args{"url": app.url("/"), "timeoutMs": loadTimeoutMs})
			agent.OK("browser_wait_for", appReady, "Ready: ")
			agent.OK("browser_snapshot", args{"components": true}, "from src/Shelf.vue:6", "from src/Card.vue:12", "from src/sale/src/Card.vue:2")
			agent.Click("section button", "Cannot read properties of undefined")
			agent.OK("browser_get_console_logs", nil, "src/total.js:4:", "src/Card.vue:6:", "src/Card.vue:7:")

			app.edit(t, "src/Card.vue", "<template>", "<!-- A new line. -->\n<template>", ">Buy<", ">Get<")
			agent.OK("browser_wait_for", hotUpdate, `button "Get"`)
			agent.Page.Has(`document.querySelector("section button").textContent`, "Get")
			// The newest update is now a namesake's.
			app.edit(t, "src/sale/src/Card.vue", "Jam is on sale", `<button type="button">Get</button> jam`)
			agent.OK("browser_wait_for", hotUpdate, "jam")
			agent.OK("browser_inspect", args{"targets": []string{".price", "section button"}, "styles": []string{"color"}},
				"src/Card.vue:15", "src/Card.vue:22", "src/Shelf.vue:8").Omits("not mapped")
		})
	}
}

// develop traces a runtime error, a colour and a compile error to their lines, each in at most two calls.
func (s shop) develop(t *testing.T, more ...func(*application, *rig.Agent)) {
	app := s.serve(t)
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Page = person.PageAt(t, app.url("/"))
	agent.OK("browser_navigate", args{"url": app.url("/"), "timeoutMs": loadTimeoutMs})
	agent.OK("browser_wait_for", appReady, "Ready: ")

	agent.Click("main button", "Cannot read properties of undefined")
	agent.OK("browser_get_console_logs", nil, "total.js:4:", s.calls, s.logs, "library frame")
	agent.OK("browser_snapshot", args{"components": true}, s.components...)

	// The first edit after a load moves every line down by one.
	app.edit(t, s.card, "\n", "\n// A new line.\n", `"buying"`, `"getting"`, ">Buy<", ">Get<")
	agent.OK("browser_wait_for", hotUpdate, s.server+" updated ", "in place", `button "Get"`)
	agent.Page.Has(`[document.querySelector("main button").textContent, document.hidden]`, []any{"Get", true})
	agent.OK("browser_click", args{"target": "main button", "include": "console"}, `"getting Tea"`, "total.js:4:", "Card."+s.kind()+":8:")
	app.edit(t, s.card, "// A new line.\n", "", ">Get<", ">Buy<")
	agent.OK("browser_wait_for", hotUpdate, `button "Buy"`)
	for _, step := range more {
		step(app, agent)
	}
	agent.NeverAttached()

	agent.OK("browser_inspect", args{"targets": []string{".price", "main button"}, "styles": []string{"color"}}, s.colour, s.button, s.owner).
		Omits("not mapped")
	agent.OK("browser_advanced_mode", args{"enable": false})
	// Next.js now shows a badge for the error, and Nuxt always has one.
	for _, audit := range []string{"audit_accessibility", "audit_dead_clicks", "audit_rtl", "audit_links"} {
		agent.OK(audit, nil).Omits("nextjs", "Next.js", "devframe", "Nuxt", "DevTools", "rtl-overflow")
	}

	broken := "Card." + s.kind() + ":7:"
	app.edit(t, s.card, "total(undefined)", "total(undefined")
	agent.Fails("browser_wait_for", hotUpdate, "BUILD_ERROR", s.server+" cannot compile", broken)
	agent.Fails("audit_accessibility", nil, "BUILD_ERROR", broken)
	agent.Fails("audit_site", args{"url": app.url("/")}, "BUILD_ERROR", broken)
	agent.Call("browser_navigate", args{"action": "reload"})
	agent.Fails("browser_wait_for", appReady, "BUILD_ERROR", broken)
	agent.Fails("audit_accessibility", args{"url": app.url("/")}, "BUILD_ERROR", broken)
	agent.Fails("browser_compare", args{"a": "shop.png", "updateBaseline": true}, "BUILD_ERROR", broken)
	if _, err := os.Stat(filepath.Join(agent.Dir, "shop.png")); err == nil {
		t.Fatal("the page of a build error was saved as a baseline")
	}

	app.edit(t, s.card, "total(undefined", "total({ items: [] })")
	agent.OK("browser_wait_for", hotUpdate, s.server)
	agent.OK("browser_wait_for", appReady, "Ready: ")
	agent.Page.Until(`document.querySelector("main button")?.textContent === "Buy"`)

	agent.OK("browser_tabs", args{"action": "show"})
	answer := rig.Later(agent, "browser_tabs", args{"action": "handoff", "point": true})
	agent.Page.Until(`document.elementFromPoint(5, 5)?.parentNode === document.documentElement && document.elementFromPoint(5, 5) !== document.body`)
	person.ClicksOn(t, agent.Page, "main button")
	person.Xdotool(t, "key", "Return")
	answer().Says(`1. button "Buy"`, s.button, s.owner)
}

func (s shop) kind() string { return strings.TrimPrefix(filepath.Ext(s.card), ".") }

// serve starts the framework's own dev server on a copy of the app.
func (s shop) serve(t *testing.T) *application {
	app := newApplication(t, "Frameworks")
	source := os.DirFS(filepath.Join("..", "frameworks", "testdata", s.folder))
	must(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(source, name)
		app.writeFile(t, name, string(text))
		return err
	}))
	app.writeFile(t, "package.json", `{"type": "module"}`)
	// The frameworks keep their caches in node_modules, so each app has a folder of its own with a link to every package.
	installed := filepath.Join(app.installDir, "node_modules")
	packages, err := os.ReadDir(installed)
	must(t, err)
	app.writeFile(t, "node_modules/.keep", "")
	for _, entry := range packages {
		must(t, os.Symlink(filepath.Join(installed, entry.Name()), app.path("node_modules/"+entry.Name())))
	}

	_, port, _ := strings.Cut(app.address, ":")
	words := append(strings.Fields(s.command), port)
	server := app.command(app.path("node_modules/.bin/"+words[0]), words[1:]...)
	// Next.js has no switch for its update check, which is sent to a closed port instead.
	server.Env = append(server.Env, "NEXT_TELEMETRY_DISABLED=1", "NUXT_TELEMETRY_DISABLED=1", "NO_UPDATE_NOTIFIER=1",
		"npm_config_update_notifier=false", fmt.Sprintf("npm_config_registry=http://127.0.0.1:%d/", rig.FreePort(t)))
	start(t, server)
	app.waitUntilServing(t, "/")
	return app
}

// edit replaces the first of each pair of texts with the second, and saves in one step as an editor does.
func (a *application) edit(t *testing.T, name string, pairs ...string) {
	t.Helper()
	data, err := os.ReadFile(a.path(name))
	must(t, err)
	text := string(data)
	for i := 0; i < len(pairs); i += 2 {
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	a.writeFile(t, "node_modules/.draft", text)
	must(t, os.Rename(a.path("node_modules/.draft"), a.path(name)))
}
