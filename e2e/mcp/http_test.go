package mcp

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

// post sends one JSON-RPC request. headers are names and values in turn.
func post(t *testing.T, url, method, params string, headers ...string) (status int, session, body string) {
	t.Helper()
	message := fmt.Sprintf(`{"jsonrpc": "2.0", "id": 1, "method": %q, "params": %s}`, method, params)
	request, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(message))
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
	printed := rig.ServeHTTP(t, person, 2)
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
	person.Page(t).Has(fmt.Sprintf(`fetch(%q, {method: "POST", headers: {Authorization: %q}, body: "{}"})
			.then(() => "admitted", () => "refused")`, url, token), "refused")

	rig.WantText(t, rig.Shell(t, person.Home, person.Home, 1, "--http=0.0.0.0:0"), "not a loopback address")
	rig.WantText(t, rig.Shell(t, person.Home, person.Home, 1, "--http=0", "--token=short"), "could be guessed")
}

func TestHTTPClientsKeepToTheirOwnSessions(t *testing.T) {
	t.Parallel()
	const ours, theirs = "token-of-the-first-client", "token-of-the-second-client"
	person, site := rig.SharedPerson(t), rig.NewSite(t)
	url := rig.ServeHTTP(t, person, 1, "--token="+ours, "--token="+theirs)[0]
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
		rig.WantText(t, body, want)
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
	if response, err := rig.Bearer(ours).RoundTrip(leave); err == nil {
		response.Body.Close()
	}
	rig.Eventually(t, "the ended session's tab to close", func() bool { return !person.PageAt(t, site.URL("/?first")).IsOpen() })

	// The SDK's client speaks the newest protocol, which has no handshake.
	transport := &mcp.StreamableClientTransport{Endpoint: url, HTTPClient: &http.Client{Transport: rig.Bearer(ours)}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "sdk", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_snapshot"})
	if err != nil {
		t.Fatal(err)
	}
	rig.WantText(t, result.Content[0].(*mcp.TextContent).Text, "?sessionless")
}
