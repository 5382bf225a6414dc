package bench

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"offstage/e2e/rig"
)

// mcpServer is what the drivers of the tools that are reached over MCP have in common.
type mcpServer struct {
	rival   *rival
	agent   *rig.Agent
	command func() *exec.Cmd
	// always is added to every call's arguments.
	always args
}

func connectRival(r *rival, command func() *exec.Cmd) mcpServer {
	agent := rig.Connect(r.t, command())
	r.dir = agent.Dir
	return mcpServer{rival: r, agent: agent, command: command}
}

func (s mcpServer) call(tool string, given args) rig.Reply {
	all := args{}
	maps.Copy(all, s.always)
	maps.Copy(all, given)
	reply := s.agent.OK(tool, all)
	s.rival.count(reply.Text)
	return reply
}

func (s mcpServer) picture(tool string, given args) []byte {
	reply := s.call(tool, given)
	if len(reply.Images) != 1 {
		s.rival.t.Fatalf("the reply has %d images, not one: %s", len(reply.Images), reply.Text)
	}
	return reply.Images[0].Data
}

func (s mcpServer) serverID() int { return s.agent.Process.Process.Pid }

func (s mcpServer) startAndList() time.Duration { return timeToListTools(s.rival.t, s.command()) }

func timeToListTools(t testing.TB, server *exec.Cmd) time.Duration {
	began := time.Now()
	session := rig.Connect(t, server).Session
	defer session.Close()
	listed, err := session.ListTools(t.Context(), nil)
	rig.Must(t, err)
	if len(listed.Tools) < 20 {
		t.Fatalf("only %d tools are listed", len(listed.Tools))
	}
	return time.Since(began)
}

// offstageDriver has the default settings, and so works in a hidden tab behind the person's page.
type offstageDriver struct{ mcpServer }

func startOffstage(r *rival) {
	r.person = rig.NewPerson(r.t)
	r.driver = offstageDriver{connectRival(r, func() *exec.Cmd { return rig.Command(r.person.Home) })}
}

func (d offstageDriver) navigate(url string) string {
	return d.call("browser_navigate", args{"url": url}).Text
}

func (d offstageDriver) click(ref string) string {
	return d.call("browser_click", args{"target": ref}).Text
}

func (d offstageDriver) fill(ref, text string) string {
	return d.call("browser_type", args{"target": ref, "text": text}).Text
}

func (d offstageDriver) fillAndEnter(ref, text string) string {
	return d.call("browser_type", args{"target": ref, "text": text, "submit": true}).Text
}

func (d offstageDriver) fillSignIn(userRef, passwordRef string) string {
	fields := []args{{"target": userRef, "value": raceUser}, {"target": passwordRef, "value": racePassword}}
	return d.call("browser_fill_form", args{"fields": fields}).Text
}

func (d offstageDriver) eval(expression string) string {
	return d.call("browser_eval", args{"expression": expression}).Text
}

func (d offstageDriver) snapshot() string         { return d.call("browser_snapshot", nil).Text }
func (d offstageDriver) lookAgain() string        { return d.snapshot() }
func (d offstageDriver) saveSnapshot(path string) { d.call("browser_snapshot", args{"filePath": path}) }
func (d offstageDriver) jpeg() []byte             { return d.picture("browser_screenshot", args{"format": "jpeg"}) }

func (offstageDriver) refPattern(element string) string { return element + `.*?\[ref=(\w+)\]` }

// playwrightDriver is asked as Offstage is, but for the calls below.
type playwrightDriver struct{ offstageDriver }

func startPlaywright(r *rival) {
	peer := newPeer(r.t)
	// Only a file can give Chromium a flag. It gets no more of the rig's, since a second --disable-features would replace
	// Playwright's own list.
	config, err := json.Marshal(args{"browser": args{"launchOptions": args{"args": []string{rig.LoopbackOnly}}}})
	rig.Must(r.t, err)
	configPath := filepath.Join(peer.home, "playwright.json")
	rig.Must(r.t, os.WriteFile(configPath, config, 0o600))
	// It sends no usage statistics and checks for no updates.
	flags := []string{
		"--config=" + configPath, "--executable-path=" + peer.chromium, "--no-sandbox",
		fmt.Sprintf("--viewport-size=%dx%d", viewport.X, viewport.Y),
		"--isolated",           // The profile stays in memory.
		"--timeout-settle=0",   // By default it sleeps for 500 ms after a click, and as long again after a request.
		"--snapshot-mode=none", // An action's own snapshot only goes to a file, so the agent would pay for two.
		"--codegen=none",       // The reply need not give the action as code.
		"--no-webmcp",          // No page is asked for tools of its own with each snapshot.
	}
	r.driver = playwrightDriver{offstageDriver{connectRival(r, func() *exec.Cmd { return peer.command(".bin/playwright-mcp", flags...) })}}
}

func (d playwrightDriver) fillSignIn(userRef, passwordRef string) string {
	field := func(ref, value string) args {
		return args{"target": ref, "name": "Field", "type": "textbox", "value": value}
	}
	return d.call("browser_fill_form", args{"fields": []args{field(userRef, raceUser), field(passwordRef, racePassword)}}).Text
}

func (d playwrightDriver) eval(expression string) string {
	return d.call("browser_evaluate", args{"function": "() => (" + expression + ")"}).Text
}

func (d playwrightDriver) saveSnapshot(path string) {
	d.call("browser_snapshot", args{"filename": path})
}

func (d playwrightDriver) jpeg() []byte {
	return d.picture("browser_take_screenshot", args{"type": "jpeg", "scale": "css"})
}

// devtoolsDriver passes includeSnapshot wherever it can, which saves a call.
type devtoolsDriver struct{ mcpServer }

func startDevtools(r *rival) {
	peer := newPeer(r.t, "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1", "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1")
	// After an action it waits 100 ms for a navigation and 100 ms for a still DOM, and no setting shortens that.
	// --slim has neither snapshots nor clicks.
	flags := []string{
		"--executablePath=" + peer.chromium, "--isolated", fmt.Sprintf("--viewport=%dx%d", viewport.X, viewport.Y),
		"--no-usage-statistics", "--no-performance-crux", // Nothing is sent to Google.
		"--no-source-maps", // Its DevTools model of the page does not look for source maps.
	}
	for _, flag := range peerChromiumFlags() {
		flags = append(flags, "--chromeArg="+flag)
	}
	server := connectRival(r, func() *exec.Cmd { return peer.command(".bin/chrome-devtools-mcp", flags...) })
	server.always = args{"pageId": 1}
	r.driver = devtoolsDriver{server}
}

func (d devtoolsDriver) navigate(url string) string {
	return d.call("navigate_page", args{"url": url}).Text
}

func (d devtoolsDriver) click(ref string) string {
	return d.call("click", args{"uid": ref, "includeSnapshot": true}).Text
}

func (d devtoolsDriver) fill(ref, text string) string {
	return d.call("fill", args{"uid": ref, "value": text, "includeSnapshot": true}).Text
}

func (d devtoolsDriver) fillAndEnter(ref, text string) string {
	d.call("fill", args{"uid": ref, "value": text})
	return d.call("press_key", args{"key": "Enter", "includeSnapshot": true}).Text
}

func (d devtoolsDriver) fillSignIn(userRef, passwordRef string) string {
	fields := []args{{"uid": userRef, "value": raceUser}, {"uid": passwordRef, "value": racePassword}}
	return d.call("fill_form", args{"elements": fields}).Text
}

func (d devtoolsDriver) eval(expression string) string {
	return d.call("evaluate_script", args{"function": "() => (" + expression + ")", "waitForStableDom": false}).Text
}

func (d devtoolsDriver) snapshot() string         { return d.call("take_snapshot", nil).Text }
func (d devtoolsDriver) lookAgain() string        { return d.snapshot() }
func (d devtoolsDriver) saveSnapshot(path string) { d.call("take_snapshot", args{"filePath": path}) }
func (d devtoolsDriver) jpeg() []byte             { return d.picture("take_screenshot", args{"format": "jpeg"}) }

func (devtoolsDriver) refPattern(element string) string { return `uid=(\w+) ` + element }
