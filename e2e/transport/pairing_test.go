package transport

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestPairing(t *testing.T) {
	t.Parallel()
	person := rig.NewPairedPerson(t)
	if len(person.Dir().Sockets()) > 0 {
		t.Fatal("a relay runs before any server needs one")
	}
	agent := person.Agent(t)
	agent.Visit(`<button onclick="hit('paired')">Go</button>`).Omits("private browser")
	agent.Click("button")
	agent.Site.WasHit("paired")
	popup := person.Popup(t)
	popup.Shows("Connected by websocket to 1 agent")
	rig.WantText(t, rig.Shell(t, person.Home, person.Home, 0, "pair"), person.PairingCode)
	port, _, _ := strings.Cut(person.PairingCode, "-")
	person.Page(t).Has(`new Promise((resolve) => Object.assign(new WebSocket("ws://127.0.0.1:`+port+`/"), {
		onopen: () => resolve("admitted"), onerror: () => resolve("refused")}))`, "refused")
	for _, private := range append(person.Dir().Sockets(), filepath.Join(string(person.Dir()), "pairing.json")) {
		folder, _ := os.Stat(filepath.Dir(private))
		if file, _ := os.Stat(private); folder.Mode().Perm()&0o077 != 0 && file.Mode().Perm()&0o077 != 0 {
			t.Errorf("others can reach %s", private)
		}
	}

	renewed := rig.Shell(t, person.Home, person.Home, 0, "pair", "--new", "--port", port)
	rig.Eventually(t, "the old relay to leave", func() bool { return len(person.Dir().Sockets()) == 0 })
	agent.Fails("browser_snapshot", nil, "NO_BROWSER", "no paired browser has connected")
	popup.Shows("The pairing code was refused")
	popup.Press("Unpair")
	popup.Shows("Not set up for this browser")
	popup.Submit("pair", "1234")
	popup.Shows("That is not a pairing code")
	popup.Submit("pair", " "+strings.ToLower(regexp.MustCompile(port+`-\S+`).FindString(renewed))+" ")
	agent.OK("browser_tabs", args{"action": "status"}, "Connected")
}
