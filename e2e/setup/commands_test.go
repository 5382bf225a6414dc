package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"offstage"
	"offstage/e2e/rig"
)

// shell runs the binary in dir and returns what it printed.
func shell(t *testing.T, home, dir string, wantStatus int, words ...string) string {
	t.Helper()
	cmd := rig.Command(home, words...)
	cmd.Dir = dir
	output, _ := cmd.CombinedOutput()
	if status := cmd.ProcessState.ExitCode(); status != wantStatus {
		t.Fatalf("offstage %q ended with %d, not %d:\n%s", words, status, wantStatus, output)
	}
	return string(output)
}

func wantText(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Fatalf("%q is not in:\n%s", want, text)
		}
	}
}

func TestShellCallsKeepTheirTab(t *testing.T) {
	t.Parallel()
	person, site, dir := rig.SharedPerson(t), rig.NewSite(t), t.TempDir()
	t.Cleanup(person.PageAt(t, site.URL("/")).Close)
	site.Serve("/", `<button onclick="hit('clicked ' + event.detail)">Go</button>`)
	call := func(status int, words ...string) string {
		return shell(t, person.Home, dir, status, append([]string{"call", "--agent", t.Name()}, words...)...)
	}
	wantText(t, call(0, "browser_navigate", "url="+site.URL("/")), `button "Go" [ref=e1]`)
	call(0, "browser_click", "target=e1", "clickCount=2")
	var structured struct{ Result struct{ Outcome string } }
	if err := json.Unmarshal([]byte(call(0, "browser_click", `{"target": "text=Go"}`, "--json")), &structured); err != nil || structured.Result.Outcome != "done" {
		t.Errorf("the structured reply is %+v (%v)", structured, err)
	}
	site.WasHit("clicked 1", "clicked 2", "clicked 1")
	wantText(t, call(0, "browser_screenshot"), filepath.Join(dir, ".offstage", "screenshot.png"))
	wantText(t, call(1, "browser_click", "targt=e1"), `BAD_ARGS: "targt" is not an argument`)
	wantText(t, shell(t, person.Home, dir, 1, "call", "--agent=stranger", "browser_snapshot"), "you have no tab yet")
}

func TestHelpToolsAndVersion(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	wantText(t, shell(t, home, home, 0, "--version"), offstage.Version)
	wantText(t, shell(t, home, home, 0, "--help"), "install", "doctor", "demo", "--debugger")
	wantText(t, shell(t, home, home, 0, "tools"), "browser_click")
	wantText(t, shell(t, home, home, 0, "tools", "browser_click"), "clickCount", "1 to 3")
	wantText(t, shell(t, home, home, 1, "instal"), "install")
	wantText(t, shell(t, home, home, 1, "--debugger=sometimes"), "auto, never")
}

func TestDemo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	wantText(t, shell(t, t.TempDir(), dir, 0, "demo"), "This is a private browser", "is booked for Understudy", "got the booking")
	file, err := os.Open(filepath.Join(dir, ".offstage", "demo.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, _, err := image.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	wantColour(t, picture, 20, 20, color.RGBA{0x1d, 0x16, 0x38, 255})
}

func TestThePrivateBrowserLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"client leaves", "server is killed"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			// Not t.TempDir, whose path is too long for the browser's own socket.
			temp, err := os.MkdirTemp("", "private")
			if err != nil {
				t.Fatal(err)
			}
			defer os.RemoveAll(temp)
			server := rig.Command(t.TempDir())
			server.Env = append(server.Env, "TMPDIR="+temp)
			agent := rig.Connect(t, server)
			agent.Site = rig.NewSite(t)
			agent.Visit(`<button onclick="hit('private')">Go</button>`).Says("This is a private browser")
			agent.Click("text=Go").Omits("private browser")
			agent.Site.WasHit("private")
			if len(processesWith(temp)) == 0 {
				t.Fatal("no process has the profile in its arguments, so this test could not see one left behind")
			}

			if ending == "client leaves" {
				err = agent.Session.Close()
			} else {
				err = server.Process.Kill()
			}
			if err != nil {
				t.Fatal(err)
			}
			rig.Eventually(t, "the browser and its files to go", func() bool {
				left, _ := os.ReadDir(temp)
				return len(left) == 0 && len(processesWith(temp)) == 0
			})
		})
	}
}

// processesWith returns the ids of the processes whose arguments hold the text.
func processesWith(text string) (ids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if arguments, _ := os.ReadFile(path); strings.Contains(string(arguments), text) {
			var id int
			_, _ = fmt.Sscanf(path, "/proc/%d/", &id)
			ids = append(ids, id)
		}
	}
	return ids
}

func TestStdoutCarriesOnlyProtocolAndTheServerLeavesWithItsClient(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t)
	site.Serve("/", "Page")
	server := rig.Command(t.TempDir())
	server.Dir = t.TempDir()
	stdin, _ := server.StdinPipe()
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewReader(stdout)
	for id, request := range []string{
		`"initialize", "params": {"protocolVersion": "2024-11-05", "capabilities": {}, "clientInfo": {"name": "raw", "version": "1"}}`,
		`"tools/call", "params": {"name": "browser_navigate", "arguments": {"url": "` + site.URL("/") + `"}}`,
		`"tools/call", "params": {"name": "browser_screenshot", "arguments": {"format": "webp", "labels": true}}`,
	} {
		_, _ = fmt.Fprintf(stdin, `{"jsonrpc": "2.0", "id": %d, "method": %s}`+"\n", id, request)
		line, _ := lines.ReadBytes('\n')
		var answer struct {
			ID     int
			Result *struct{ IsError bool }
		}
		if err := json.Unmarshal(line, &answer); err != nil || answer.ID != id || answer.Result == nil || answer.Result.IsError {
			t.Fatalf("request %d was answered with %.300s (%v)", id, line, err)
		}
	}
	_ = stdin.Close()
	if rest, _ := io.ReadAll(lines); len(rest) > 0 {
		t.Errorf("the server also printed %q", rest)
	}
	if err := server.Wait(); err != nil {
		t.Error(err)
	}
}

func TestTheTypeScriptSDKListsAndCallsTools(t *testing.T) {
	t.Parallel()
	person, site := rig.SharedPerson(t), rig.NewSite(t)
	site.Serve("/", `<button onclick="hit('from node')">Go</button>`)
	client := exec.Command("node", filepath.Join(rig.Root(), "e2e", "sdk-client.mjs"), rig.Binary, site.URL("/"))
	client.Dir, client.Env = t.TempDir(), rig.Command(person.Home).Env
	output, err := client.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	wantText(t, string(output), "browser_batch browser_capture browser_click", `Clicked button "Go"`, "image/jpeg", "isError NOT_FOUND")
	site.WasHit("from node")
}

func TestNoBrowserCarriesTheDoctorsDiagnosis(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	wantText(t, shell(t, person.Home, person.Home, 0, "doctor"), "Chromium")
	agent := person.Agent(t)
	first := agent.Visit("Before").Match(`Tab (\w+)`)

	person.QuitBrowser()
	rig.Eventually(t, "the relay to leave", func() bool { return len(person.Dir().Sockets()) == 0 })
	cause := agent.Fails("browser_snapshot", nil, "NO_BROWSER").Omits("private").Match(`NO_BROWSER: (.{20})`)
	wantText(t, strings.ToLower(shell(t, person.Home, person.Home, 1, "doctor")), strings.ToLower(cause))

	person.StartBrowser(t)
	agent.Fails("browser_snapshot", nil, "TAB_GONE")
	if second := agent.Visit("After").Says("After").Match(`Tab (\w+):`); second == first {
		t.Errorf("the handle %s came back after a restart", first)
	}
}

func TestInstallingAgainWhileTheRelayRuns(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Visit(`<button onclick="hit('still here')">Go</button>`)
	wantText(t, shell(t, person.Home, person.Home, 0, "install", "--user-data-dir", filepath.Join(person.Home, "profile")), person.Dir().Extension(), "mcp")
	agent.Click("text=Go")
	agent.Site.WasHit("still here")
}
