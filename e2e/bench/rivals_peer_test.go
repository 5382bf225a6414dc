package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"offstage/e2e/rig"
	"offstage/internal/setup/launch"
)

// peer is where another tool runs: a temporary home, a display of its own, and the Chromium that Offstage works in.
type peer struct {
	home, chromium string
	env            []string
}

func newPeer(t testing.TB, env ...string) *peer {
	chromium, err := launch.Find(os.Getenv("OFFSTAGE_BROWSER_PATH"))
	rig.Must(t, err)
	// The path of t.TempDir is too long for a socket.
	home, err := os.MkdirTemp("", "offstage-peer")
	rig.Must(t, err)
	// Chromium's helpers write for a moment after it has gone.
	t.Cleanup(func() {
		rig.Eventually(t, "the peer's home to be removed", func() bool { return os.RemoveAll(home) == nil })
	})
	return &peer{home, chromium, append(env, "PATH="+os.Getenv("PATH"), "HOME="+home, rig.Display(t))}
}

// peerProgram is the path of a file that scripts/bench.sh has installed.
func peerProgram(name string) string {
	return filepath.Join(rig.Root(), "e2e", "peers", "node_modules", name)
}

// command keeps what the program writes to stderr, where the peers print notices that are no failures.
func (p *peer) command(program string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(peerProgram(program), arguments...)
	cmd.Env, cmd.Stderr = p.env, new(strings.Builder)
	return cmd
}

// peerChromiumFlags spare a peer's browser the same work as Offstage's is spared. Each peer makes its own profile.
func peerChromiumFlags() []string {
	flags := slices.DeleteFunc(launch.Flags(""), func(flag string) bool { return strings.HasPrefix(flag, "--user-data-dir=") })
	return append(flags, "--test-type", "--window-size=1280,860", rig.LoopbackOnly)
}
