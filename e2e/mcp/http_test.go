package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

// serveHTTP starts a server and returns the last word of each line that it prints: its address, then any token.
func serveHTTP(t *testing.T, person *rig.Person, lines int, flags ...string) (words []string) {
	server := rig.Command(person.Home, append(flags, "--http=127.0.0.1:0")...)
	server.Dir = t.TempDir()
	stderr, _ := server.StderrPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		if rest, _ := io.ReadAll(stderr); server.Wait() != nil {
			t.Errorf("the server ended badly:\n%s", rest)
		}
	})
	for printed := bufio.NewScanner(stderr); len(words) < lines && printed.Scan(); {
		words = append(words, printed.Text()[strings.LastIndex(printed.Text(), " ")+1:])
	}
	return words
}

type bearer string

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(request)
}

// post sends one JSON-RPC request. headers are names and values in turn.
func post(t *testing.T, url, method, params string, headers ...string) (status int, session, body string) {
	t.Helper()
	request, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": %q, "params": %s}`, method, params)))
	headers = append(headers, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, response.Header.Get("Mcp-Session-Id"), string(text)
}

const handshake = `{"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "raw", "version": "1"}}`

func TestHTTPAdmitsOnlyProgramsWithTheToken(t *testing.T) {
	t.Parallel()
	person := rig.SharedPerson(t)
	printed := serveHTTP(t, person, 2)
	url, token := printed[0], "Bearer "+printed[1]
	health := strings.Replace(url, "/mcp", "/health", 1)
	for _, test := range []struct {
		url     string
		headers []string
		want    int
	}{
		{url, []string{"Authorization", token}, 200},
		{health, nil, 200},
		{url, nil, 401},
		{url, []string{"Authorization", token + "x"}, 401},
		{url, []string{"Authorization", token, "Origin", "http://localhost"}, 403},
		{url, []string{"Authorization", token, "Host", "rebound.test"}, 403},
		{health, []string{"Host", "rebound.test"}, 403},
	} {
		if status, _, body := post(t, test.url, "initialize", handshake, test.headers...); status != test.want {
			t.Errorf("%s with %q gave %d: %s", test.url, test.headers, status, body)
		}
	}
	// Even a page that knows the token.
	person.Page(t).Has(fmt.Sprintf(`fetch(%q, {method: "POST", headers: {Authorization: %q}, body: "{}"}).then(() => "admitted", () => "refused")`, url, token), "refused")

	wantText(t, shell(t, person.Home, person.Home, 1, "--http=0.0.0.0:0"), "not a loopback address")
	wantText(t, shell(t, person.Home, person.Home, 1, "--http=0", "--token=short"), "could be guessed")
}

func TestHTTPClientsKeepToTheirOwnSessions(t *testing.T) {
	t.Parallel()
	const ours, theirs = "token-of-the-first-client", "token-of-the-second-client"
	person, site := rig.SharedPerson(t), rig.NewSite(t)
	url := serveHTTP(t, person, 1, "--token="+ours, "--token="+theirs)[0]
	site.Serve("/", "Page")
	navigate := func(name string) string {
		return fmt.Sprintf(`{"name": "browser_navigate", "arguments": {"url": %q}}`, site.URL("/?"+name))
	}
	const snapshot = `{"name": "browser_snapshot"}`
	begin := func() []string {
		_, session, _ := post(t, url, "initialize", handshake, "Authorization", "Bearer "+ours)
		return []string{"Authorization", "Bearer " + ours, "Mcp-Session-Id", session}
	}
	call := func(params string, headers []string, want string) {
		t.Helper()
		_, _, body := post(t, url, "tools/call", params, headers...)
		wantText(t, body, want)
	}

	first, second, sessionless := begin(), begin(), []string{"Authorization", "Bearer " + ours}
	call(navigate("first"), first, "?first")
	call(navigate("sessionless"), sessionless, "?sessionless")
	call(snapshot, second, "you have no tab yet")
	call(snapshot, first, "?first")
	call(snapshot, sessionless, "?sessionless")
	call(snapshot, []string{"Authorization", "Bearer " + theirs}, "you have no tab yet")
	if status, _, _ := post(t, url, "tools/call", snapshot, "Authorization", "Bearer "+theirs, "Mcp-Session-Id", first[3]); status != 404 {
		t.Errorf("another client's session gave %d", status)
	}

	leave, _ := http.NewRequest(http.MethodDelete, url, nil)
	leave.Header.Set("Mcp-Session-Id", first[3])
	if response, err := bearer(ours).RoundTrip(leave); err == nil {
		response.Body.Close()
	}
	rig.Eventually(t, "the ended session's tab to close", func() bool { return !person.PageAt(t, site.URL("/?first")).IsOpen() })

	// The SDK's client speaks the newest protocol, which has no handshake.
	transport := &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: bearer(ours)}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "sdk", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_snapshot"})
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, result.Content[0].(*mcp.TextContent).Text, "?sessionless")
}

func TestRepl(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t)
	site.Serve("/", `<label>Full name <input onchange="hit(this.value)"></label>`)
	repl := rig.Command(rig.SharedPerson(t).Home, "repl")
	repl.Stdin = strings.NewReader("\ufeffnavigate url=" + site.URL("/") + "\r\n\r\n# a remark\nhelp type\nclick target='unclosed\n" +
		`type target="text=Full name" text='A "B"' submit=true` + "\n" + `browser_find {"role": "textbox"}` + "\n" + `inspect targets=["label", "input"]` + "\nexit\nnavigate action=reload\n")
	output, _ := repl.Output()
	wantText(t, string(output), "delayMs", "a ' is not closed", "Typed 5 characters", "1 match", `2. textbox "Full name"`)
	site.WasHit(`A "B"`)
	if status := repl.ProcessState.ExitCode(); status != 1 {
		t.Errorf("with one bad line it ended with %d", status)
	}
}
