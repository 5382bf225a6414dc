package setup

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage"
	"offstage/e2e/rig"
)

func TestHelpToolsAndVersion(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	rig.WantText(t, rig.Shell(t, home, home, 0, "--version"), offstage.Version)
	rig.WantText(t, rig.Shell(t, home, home, 0, "--help"), "install", "doctor", "demo", "--debugger")
	rig.WantText(t, rig.Shell(t, home, home, 0, "tools"), "browser_click")
	rig.WantText(t, rig.Shell(t, home, home, 0, "tools", "browser_click"), "clickCount", "1 to 3")
	rig.WantText(t, rig.Shell(t, home, home, 1, "instal"), "install")
	rig.WantText(t, rig.Shell(t, home, home, 1, "--debugger=sometimes"), "auto, never")
}

func TestDemo(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	rig.WantText(t, rig.Shell(t, t.TempDir(), dir, 0, "demo"), "This is a private browser", "is booked for Understudy", "got the booking")
	file, err := os.Open(filepath.Join(dir, ".offstage", "demo.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, _, err := image.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	rig.WantColour(t, picture, 20, 20, color.RGBA{0x1d, 0x16, 0x38, 255})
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
			if len(rig.ProcessesWith(temp)) == 0 {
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
				return len(left) == 0 && len(rig.ProcessesWith(temp)) == 0
			})
		})
	}
}

func TestNoBrowserCarriesTheDoctorsDiagnosis(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	rig.WantText(t, rig.Shell(t, person.Home, person.Home, 0, "doctor"), "Chromium")
	agent := person.Agent(t)
	first := agent.Visit("Before").Match(`Tab (\w+)`)

	person.QuitBrowser()
	rig.Eventually(t, "the relay to leave", func() bool { return len(person.Dir().Sockets()) == 0 })
	cause := agent.Fails("browser_snapshot", nil, "NO_BROWSER").Omits("private").Match(`NO_BROWSER: (.{20})`)
	rig.WantText(t, strings.ToLower(rig.Shell(t, person.Home, person.Home, 1, "doctor")), strings.ToLower(cause))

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
	rig.WantText(t, rig.Shell(t, person.Home, person.Home, 0, "install", "--user-data-dir", filepath.Join(person.Home, "profile")),
		person.Dir().Extension(), "mcp")
	agent.Click("text=Go")
	agent.Site.WasHit("still here")
}
