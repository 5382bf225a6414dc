package mcp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"testing"

	"offstage/e2e/rig"
)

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
	client := exec.Command("node", filepath.Join(rig.Root(), "e2e", "mcp", "sdk-client.mjs"), rig.Binary, site.URL("/"))
	client.Dir, client.Env = t.TempDir(), rig.Command(person.Home).Env
	output, err := client.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	rig.WantText(t, string(output), "browser_batch browser_capture browser_click", `Clicked button "Go"`, "image/jpeg", "isError NOT_FOUND")
	site.WasHit("from node")
}
