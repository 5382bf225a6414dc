package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"offstage/e2e/rig"
)

// agentBrowserProgram is the native program. The package's own command is a Node script that starts it, which would add
// Node's start to each call. A global install links to the native program too.
var agentBrowserProgram = "agent-browser/bin/agent-browser-linux-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)

// agentBrowserDriver uses the command line, which talks to a daemon that holds the browser. That is its fastest
// interface, since its MCP server runs the same command line for each call.
type agentBrowserDriver struct {
	rival  *rival
	peer   *peer
	daemon int
}

func startAgentBrowser(r *rival) {
	// Only the package's install script, which npm may skip, makes the program executable.
	rig.Must(r.t, os.Chmod(peerProgram(agentBrowserProgram), 0o755))
	// Every call needs the same settings, or the daemon starts its browser anew without them.
	peer := newPeer(r.t,
		"AGENT_BROWSER_HEADED=1",               // Its tab is in front in a window, as the other peers' are.
		"AGENT_BROWSER_NO_VERSION_CHECK=1",     // It does not ask Google about Chrome's version. It has no usage statistics.
		"AGENT_BROWSER_NO_WEBMCP=1",            // No page is asked for tools of its own.
		"AGENT_BROWSER_AUTOSAVE_INTERVAL_MS=0", // No saving of the session falls into a round.
		"AGENT_BROWSER_IDLE_TIMEOUT_MS=600000", // The daemon and its browser end even if the benchmark is killed.
		"AGENT_BROWSER_ARGS="+strings.Join(peerChromiumFlags(), "\n"),
	)
	peer.env = append(peer.env, "AGENT_BROWSER_EXECUTABLE_PATH="+peer.chromium, "AGENT_BROWSER_SOCKET_DIR="+peer.home, "TMPDIR="+peer.home)
	d := &agentBrowserDriver{rival: r, peer: peer}
	r.t.Cleanup(d.close)
	d.run("open")
	id, err := os.ReadFile(filepath.Join(peer.home, "default.pid"))
	rig.Must(r.t, err)
	d.daemon, err = strconv.Atoi(strings.TrimSpace(string(id)))
	rig.Must(r.t, err)
	d.run("set", "viewport", fmt.Sprint(viewport.X), fmt.Sprint(viewport.Y))
	// By default the daemon keeps a live view ready for its dashboard.
	d.run("stream", "disable")
	r.driver, r.dir = d, peer.home
}

// close ends the browser and then the daemon, which is no child of ours and so cannot be waited for.
func (d *agentBrowserDriver) close() {
	d.run("close")
	rig.Eventually(d.rival.t, "agent-browser's daemon to end", func() bool {
		// A process that has ended has no program, even before it is reaped.
		_, err := os.Readlink(fmt.Sprintf("/proc/%d/exe", d.daemon))
		return err != nil
	})
}

func (d *agentBrowserDriver) output(cmd *exec.Cmd) []byte {
	cmd.Dir = d.peer.home
	reply, err := cmd.Output()
	if err != nil {
		d.rival.t.Fatalf("agent-browser %s: %v\n%.1000s%s", cmd.Args[1], err, reply, cmd.Stderr)
	}
	return reply
}

func (d *agentBrowserDriver) reply(cmd *exec.Cmd) string {
	reply := string(d.output(cmd))
	d.rival.count(reply)
	return reply
}

func (d *agentBrowserDriver) run(words ...string) string {
	return d.reply(d.peer.command(agentBrowserProgram, words...))
}

// batch runs several commands in one call, which saves starting the program again for the snapshot after an action.
func (d *agentBrowserDriver) batch(commands ...[]string) string {
	input, err := json.Marshal(commands)
	rig.Must(d.rival.t, err)
	cmd := d.peer.command(agentBrowserProgram, "batch", "--bail")
	cmd.Stdin = bytes.NewReader(input)
	return d.reply(cmd)
}

// deltaSnapshot gives only the lines that have changed since the last one. The snapshot of interactive elements alone
// would leave out the text of a result.
var deltaSnapshot = []string{"snapshot", "--delta"}

func (d *agentBrowserDriver) navigate(url string) string {
	return d.batch([]string{"open", url}, deltaSnapshot)
}

func (d *agentBrowserDriver) click(ref string) string {
	return d.batch([]string{"click", "@" + ref}, deltaSnapshot)
}

func (d *agentBrowserDriver) fill(ref, text string) string {
	return d.batch([]string{"fill", "@" + ref, text}, deltaSnapshot)
}

func (d *agentBrowserDriver) fillAndEnter(ref, text string) string {
	return d.batch([]string{"fill", "@" + ref, text}, []string{"press", "Enter"}, deltaSnapshot)
}

func (d *agentBrowserDriver) fillSignIn(userRef, passwordRef string) string {
	return d.batch([]string{"fill", "@" + userRef, raceUser}, []string{"fill", "@" + passwordRef, racePassword})
}

func (d *agentBrowserDriver) snapshot() string              { return d.run("snapshot") }
func (d *agentBrowserDriver) lookAgain() string             { return d.run(deltaSnapshot...) }
func (d *agentBrowserDriver) eval(expression string) string { return d.run("eval", expression) }

// saveSnapshot does what a shell's redirection would, since the command has no flag for a file.
func (d *agentBrowserDriver) saveSnapshot(path string) {
	rig.Must(d.rival.t, os.WriteFile(path, d.output(d.peer.command(agentBrowserProgram, "snapshot")), 0o600))
	d.rival.count("")
}

// jpeg reads the file too, since the reply only names it.
func (d *agentBrowserDriver) jpeg() []byte {
	path := filepath.Join(d.peer.home, "viewport.jpg")
	d.run("screenshot", "--screenshot-format", "jpeg", path)
	picture, err := os.ReadFile(path)
	rig.Must(d.rival.t, err)
	return picture
}

func (*agentBrowserDriver) refPattern(element string) string { return element + `[^\n]*?\bref=(\w+)` }

// serverID is the daemon's, since the command line is gone between calls.
func (d *agentBrowserDriver) serverID() int { return d.daemon }

func (d *agentBrowserDriver) startAndList() time.Duration {
	return timeToListTools(d.rival.t, d.peer.command(agentBrowserProgram, "mcp"))
}
