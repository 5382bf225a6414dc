package testrun

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// project is a copy of one of the apps in the folder vite, served by the real Vite.
type project struct {
	*rig.Agent
	t    *testing.T
	dir  string
	port int
}

func openProject(t *testing.T, name string) project {
	p := project{Agent: rig.Begin(t, "--allow-dev-server"), t: t, port: rig.FreePort(t)}
	p.dir = filepath.Join(p.Dir, name)
	modules := rig.Module("")
	rig.Must(t, os.CopyFS(p.dir, os.DirFS(filepath.Join("vite", name))))
	rig.Must(t, os.WriteFile(filepath.Join(p.dir, "package.json"), []byte(`{"type": "module"}`), 0o600))
	rig.Must(t, os.Symlink(modules, filepath.Join(p.dir, "node_modules")))
	p.start()
	url := fmt.Sprintf("http://localhost:%d/", p.port)
	p.Page = p.Person.PageAt(t, url)
	t.Cleanup(p.Page.Close)
	p.OK("browser_navigate", args{"url": url})
	return p
}

func (p project) start() {
	command := fmt.Sprintf("node_modules/.bin/vite --configLoader native --strictPort --port %d", p.port)
	p.OK("dev_server", args{"action": "start", "command": command, "cwd": p.dir, "port": p.port, "timeoutMs": 60_000}, "Ready at")
}

// edit saves as an editor does, in one step.
func (p project) edit(file, from, to string) {
	path, draft := filepath.Join(p.dir, file), filepath.Join(p.Dir, "draft")
	text, err := os.ReadFile(path)
	rig.Must(p.t, err)
	rig.Must(p.t, os.WriteFile(draft, []byte(strings.Replace(string(text), from, to, 1)), 0o600))
	rig.Must(p.t, os.Rename(draft, path))
}

var (
	hotUpdate = args{"until": "hotUpdate", "timeoutMs": 30_000}
	appReady  = args{"until": "appReady", "timeoutMs": 30_000}
)

func TestTheDevLoopInVue(t *testing.T) {
	p := openProject(t, "vue")
	p.OK("browser_wait_for", appReady, "Ready: Vue 3.", "route / (home)")
	p.Type("#email", "ada@example.test")
	p.Type("#phrase", "open sesame")
	p.OK("browser_snapshot", args{"components": true}, "- App", "\n  - SignIn [props: title=\"Welcome\"] [state: email=\"ada@example.test\", phrase=REDACTED]")
	p.OK("browser_inspect", args{"targets": []string{"button"}}, "component: SignIn [props:", "SignIn.vue:13 < App").Omits("sesame")
	p.OK("browser_advanced_mode", args{"enable": false})
	p.Page.Until("document.hidden")

	p.edit("SignIn.vue", "Sign in<", "Enter<")
	p.OK("browser_wait_for", hotUpdate, "Vite updated /SignIn.vue in place", `button "Enter"`)
	p.Page.Has(`[document.querySelector("button").textContent, email.value, document.hidden]`, []any{"Enter", "ada@example.test", true})
	p.Fails("browser_wait_for", args{"until": "hotUpdate", "timeoutMs": 100}, "TIMEOUT", "The last was for /SignIn.vue")

	p.edit("SignIn.vue", "Enter</button>", "Go on")
	p.Fails("browser_wait_for", hotUpdate, "BUILD_ERROR", "SignIn.vue:13:", "missing end tag")
	p.edit("SignIn.vue", "Go on", "Go on</button>")
	p.OK("browser_wait_for", hotUpdate, "SignIn.vue", `button "Go on"`)

	p.Page.Eval("window.kept = true")
	p.OK("browser_navigate", args{"url": "/settings"}, "without a reload", "route /settings (settings)", `heading "Settings"`)
	p.OK("browser_navigate", args{"url": "/locked"}, "route /settings", "A guard or a redirect")
	p.Page.Has("[window.kept, location.pathname]", []any{true, "/settings"})
	p.edit("main.js", `"h1", "Settings"`, `"h1", "Options"`)
	p.OK("browser_wait_for", hotUpdate, "Vite reloaded the page for ", "main.js")
	p.OK("browser_wait_for", args{"text": "Options"})

	p.OK("dev_server", args{"action": "stop"}, "is free")
	p.Page.Eval("window.kept = true")
	p.start()
	p.OK("browser_wait_for", hotUpdate, "Vite's server restarted")
	p.Page.Has("window.kept ?? false", false)
	p.OK("browser_navigate", args{"url": "/unknown"}).Omits("without a reload")
}

func TestTheDevLoopInReact(t *testing.T) {
	p := openProject(t, "react")
	p.OK("browser_wait_for", appReady, "Ready: React")
	p.Click("button", "Added 1")
	p.OK("browser_snapshot", args{"components": true}, "- Shop [props: name=\"Corner\", apiKey=REDACTED] from Shop.jsx:",
		"\n  - Counter [props: count=1, onAdd=fn] from Shop.jsx:")
	p.OK("browser_snapshot", args{"components": true, "target": "button"}, "React\n- Counter").Omits("- Shop")

	p.edit("Shop.jsx", "} shop<", "} store<")
	p.OK("browser_wait_for", hotUpdate, "Vite updated /Shop.jsx in place", `heading "Corner store"`)
	p.Page.Has("document.body.innerText", "Corner store\nAdded 1")

	p.edit("Shop.jsx", "useState(0);", "useState(0;")
	p.Fails("browser_wait_for", hotUpdate, "BUILD_ERROR", "Shop.jsx:12:")
	p.OK("browser_navigate", args{"action": "reload"})
	p.Fails("browser_wait_for", appReady, "BUILD_ERROR", "Shop.jsx:12:")
	p.Fails("browser_inspect", nil, "BUILD_ERROR", "Shop.jsx:12:")
	p.edit("Shop.jsx", "useState(0;", "useState(7);")
	p.OK("browser_wait_for", hotUpdate, "Shop.jsx")
	p.OK("browser_wait_for", args{"text": "Added 7"})
}

func TestAProductionBuildSaysThatItHasNoComponents(t *testing.T) {
	agent := rig.Open(t, `<div id="app"></div>`)
	agent.OK("browser_inspect", nil, "The page shows no text")
	agent.OK("browser_snapshot", args{"components": true}, "No Vue, React or Svelte app")
	agent.Fails("browser_wait_for", args{"until": "appReady", "timeoutMs": 50}, "TIMEOUT", "no Vue, React or Svelte app")
	for name, framework := range map[string]string{"vue": "Vue 3.", "mui": "React"} {
		agent.VisitApp(name)
		agent.OK("browser_snapshot", args{"components": true}, framework, "production build")
	}
	agent.Fails("browser_wait_for", args{"until": "hotUpdate", "timeoutMs": 50}, "NOT_FOUND", "no dev server that Offstage knows")
}

func TestADevServerEndsWithAllThatItStarted(t *testing.T) {
	t.Parallel()
	connect := func() *rig.Agent {
		return rig.Connect(t, rig.Command(t.TempDir(), "--allow-dev-server"))
	}
	agent, port := connect(), rig.FreePort(t)
	start := func(command string) args {
		return args{"action": "start", "port": port, "command": command, "env": []string{fmt.Sprint("PORT=", port)}}
	}
	answers := func() bool {
		conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
		return err == nil && conn.Close() == nil
	}
	// The listener is a grandchild, and ignores a polite request to end.
	stubborn := start(`node -e 'process.on("SIGTERM", () => {}); console.log("\x1b[32mup\x1b[0m"); ` +
		`net.createServer().listen(process.env.PORT, "127.0.0.1")' & wait`)

	agent.Fails("dev_server", start("echo missing script: dev >&2; exit 3"), "BUILD_ERROR", "exit status 3", "> missing script: dev")
	slow := start("sleep 60")
	slow["timeoutMs"] = 100
	agent.Fails("dev_server", slow, "TIMEOUT", "was stopped")
	agent.OK("dev_server", stubborn, "Ready at")
	agent.OK("dev_server", args{"action": "status"}, "answers", "> up")
	connect().Fails("dev_server", stubborn, "BAD_ARGS", "is busy")
	if agent.OK("dev_server", args{"action": "stop", "port": port}, "is free"); answers() {
		t.Fatal("the port still answers")
	}

	agent.OK("dev_server", stubborn)
	_ = agent.Session.Close()
	rig.Eventually(t, "the server to end with its client", func() bool { return !answers() })
	agent = connect()
	agent.OK("dev_server", stubborn)
	_ = agent.Process.Process.Kill()
	rig.Eventually(t, "the server to end with a killed Offstage", func() bool { return !answers() })
}

// An open port is not yet a server. Each program is given serve, which starts the real one, and makes a file once it has.
func TestADevServerIsReadyWhenItServes(t *testing.T) {
	t.Parallel()
	const prelude = `const port = process.env.PORT, host = "127.0.0.1";
		const serve = (server) => server.listen(port, host, () => fs.writeFileSync("serving", ""));
		const web = (status) => http.createServer((_, response) => response.writeHead(status).end());`
	const notHTTP = "has not answered a plain HTTP request"
	for name, c := range map[string]struct{ program, says string }{
		// Vite does this. It never accepts, so the connection that waits is reset when the trial ends.
		"a trial of the port": {program: `const trial = net.createServer().listen(port, host, () => {
			Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
			trial.close(() => setTimeout(() => serve(web(200)), 400)) })`},
		// Docker does this until the program in the container listens.
		"a forwarder with nothing behind it": {program: `const front = net.createServer((client) => client.destroy()).listen(port, host);
			setTimeout(() => front.close(() => serve(web(404))), 1500)`},
		// Nuxt does this while it builds.
		"a page that says to come back": {program: `const early = web(503).listen(port, host);
			setTimeout(() => early.close(() => serve(web(200))), 700)`},
		"a page that is broken":  {`serve(web(500))`, "Its first page gives 500 Internal Server Error."},
		"a long first build":     {`serve(http.createServer(() => {}))`, notHTTP},
		"HTTPS":                  {`serve(https.createServer())`, notHTTP},
		"a protocol that greets": {`serve(net.createServer((client) => client.on("error", () => {}).end("hello\n")))`, notHTTP},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agent, port, dir := rig.Connect(t, rig.Command(t.TempDir(), "--allow-dev-server")), rig.FreePort(t), t.TempDir()
			answer := agent.OK("dev_server", args{"action": "start", "port": port, "cwd": dir, "command": `node -e "$PROGRAM"`,
				"env": []string{fmt.Sprint("PORT=", port), "PROGRAM=" + prelude + c.program}}, "Ready at", c.says)
			if c.says == "" {
				answer.Omits(notHTTP, "first page gives")
			}
			if _, err := os.Stat(filepath.Join(dir, "serving")); err != nil {
				t.Fatalf("it was called ready before it served: %v", err)
			}
		})
	}
}

func TestADevServerThatOnlyHangsUpIsNeverReady(t *testing.T) {
	t.Parallel()
	agent, port := rig.Connect(t, rig.Command(t.TempDir(), "--allow-dev-server")), rig.FreePort(t)
	// The shell leaves the forwarder behind and ends, as "docker compose up -d" does.
	command := fmt.Sprintf(`node -e 'net.createServer((client) => client.destroy()).listen(%d, "127.0.0.1", () => fs.writeFileSync("up", ""))' &
		until [ -e up ]; do sleep 0.05; done`, port)
	agent.Fails("dev_server", args{"action": "start", "port": port, "cwd": t.TempDir(), "command": command, "timeoutMs": 5000},
		"TIMEOUT", "closes each connection")
}

func TestADevServerThatHasBegunToHangUpDoesNotAnswer(t *testing.T) {
	t.Parallel()
	agent, port, dir := rig.Connect(t, rig.Command(t.TempDir(), "--allow-dev-server")), rig.FreePort(t), t.TempDir()
	command := fmt.Sprintf(`node -e 'http.createServer((_, response) => response.end())
		.on("connection", (client) => fs.existsSync("down") && client.destroy()).listen(%d, "127.0.0.1")'`, port)
	agent.OK("dev_server", args{"action": "start", "port": port, "cwd": dir, "command": command}, "Ready at")
	agent.OK("dev_server", args{"action": "status"}, " answers. ")
	rig.Must(t, os.WriteFile(filepath.Join(dir, "down"), nil, 0o600))
	agent.OK("dev_server", args{"action": "status"}, "is running, but its port does not answer")
}

func TestADevServerThatStaysUnavailableIsLeftRunning(t *testing.T) {
	t.Parallel()
	agent, port := rig.Connect(t, rig.Command(t.TempDir(), "--allow-dev-server")), rig.FreePort(t)
	command := fmt.Sprintf(`node -e 'http.createServer((_, response) => response.writeHead(503).end()).listen(%d, "127.0.0.1")'`, port)
	agent.OK("dev_server", args{"action": "start", "port": port, "command": command, "timeoutMs": 5000},
		"is not ready after 5s", "503 Service Unavailable").Omits("Ready at")
	agent.OK("dev_server", args{"action": "status"}, " answers. Its first page gives 503")
}
