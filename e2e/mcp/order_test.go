package mcp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// The SDK's client waits for each answer, so this one writes its own lines.
func TestSeveralCallsSentWithoutWaitingRunInOrder(t *testing.T) {
	t.Parallel()
	person := rig.SharedPerson(t)
	site := rig.NewSite(t)
	site.Serve("/", `<input autofocus onkeydown="event.key === 'Enter' && hit(confirm('Send?') && this.value)">`)
	server := rig.Command(person.Home)
	server.Dir = t.TempDir()
	in, err := server.StdinPipe()
	rig.Must(t, err)
	out, err := server.StdoutPipe()
	rig.Must(t, err)
	rig.Must(t, server.Start())
	t.Cleanup(func() { _, _ = in.Close(), server.Wait() })

	var lines strings.Builder
	sent := 0
	send := func(method string, params rig.Args) {
		sent++
		rig.Must(t, json.NewEncoder(&lines).Encode(rig.Args{"jsonrpc": "2.0", "id": sent, "method": method, "params": params}))
	}
	call := func(tool string, given rig.Args) { send("tools/call", rig.Args{"name": tool, "arguments": given}) }
	send("initialize", rig.Args{"protocolVersion": "2025-06-18", "capabilities": rig.Args{}, "clientInfo": rig.Args{"name": "test", "version": "1"}})
	fmt.Fprintln(&lines, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	call("browser_tabs", rig.Args{"action": "new"})
	call("browser_navigate", rig.Args{"url": site.URL("/")})
	call("no_such_tool", nil)
	call("browser_click", rig.Args{"target": "input"})
	const text = "the_quick_brown_fox_jumps_over_the_lazy_dog"
	for _, key := range text {
		call("browser_press_key", rig.Args{"key": string(key)})
	}
	call("browser_handle_dialog", rig.Args{"action": "accept"})
	call("browser_press_key", rig.Args{"key": "Enter"})
	call("browser_tabs", rig.Args{"action": "close"})
	_, err = in.Write([]byte(lines.String()))
	rig.Must(t, err)

	for answers := bufio.NewScanner(out); sent > 0 && answers.Scan(); sent-- {
		if strings.Contains(answers.Text(), `"isError":true`) {
			t.Errorf("a call failed: %s", answers.Text())
		}
	}
	site.WasHit(text)
}
