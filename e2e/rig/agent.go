package rig

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	_ "image/jpeg" // Registers the decoder.
	_ "image/png"  // Registers the decoder.
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	_ "golang.org/x/image/webp" // Registers the decoder.
)

// Args are the arguments of a call.
type Args = map[string]any

// Agent is an MCP client with its own offstage process.
type Agent struct {
	// Site and Page are set by Open and Visit.
	Site *Site
	Page *Page
	// Dir is the server's working directory.
	Dir     string
	Person  *Person
	Mode    Mode
	Session *mcp.ClientSession
	Process *exec.Cmd
	// Progress counts the notifications of it.
	Progress *atomic.Int32

	t testing.TB
}

// Reply is what a call gave back.
type Reply struct {
	Text    string
	Images  []*mcp.ImageContent
	IsError bool

	t testing.TB
}

// Open is how most tests begin: side by side with others, an agent opens the HTML in a hidden tab of the shared browser.
func Open(t *testing.T, html string, serverFlags ...string) *Agent {
	t.Helper()
	agent := Begin(t, serverFlags...)
	agent.Visit(html)
	return agent
}

// Begin is Open without the page, for a test that first adds to its site.
func Begin(t *testing.T, serverFlags ...string) *Agent {
	t.Helper()
	t.Parallel()
	return SharedPerson(t).Agent(t, serverFlags...)
}

// Agent starts a server that works in the person's browser. Its tabs on its site close when the test ends.
func (p *Person) Agent(t testing.TB, serverFlags ...string) *Agent {
	t.Helper()
	site := NewSite(t)
	page := p.PageAt(t, site.URL("/"))
	t.Cleanup(page.Close)
	agent := Connect(t, Command(p.Home, serverFlags...))
	agent.Person, agent.Site, agent.Page = p, site, page
	return agent
}

// Connect starts a server and shakes hands with it. Unless its stderr goes elsewhere, it must write nothing there.
func Connect(t testing.TB, server *exec.Cmd) *Agent {
	t.Helper()
	stderr := new(output)
	server.Dir, server.Stderr, server.WaitDelay = t.TempDir(), cmp.Or(server.Stderr, io.Writer(stderr)), time.Second
	progress := new(atomic.Int32)
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { progress.Add(1) },
	})
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, stderr)
	}
	t.Cleanup(func() {
		_ = session.Close()
		if text := stderr.String(); text != "" {
			t.Errorf("the server wrote to stderr:\n%s", text)
		}
	})
	return &Agent{Dir: server.Dir, Session: session, Process: server, Progress: progress, t: t}
}

// Visit serves the HTML as the site's home page and navigates there.
func (a *Agent) Visit(html string) Reply {
	a.t.Helper()
	a.Site.Serve("/", html)
	return a.OK("browser_navigate", Args{"url": a.Site.URL("/")})
}

// Call calls a tool, which may fail.
func (a *Agent) Call(tool string, args Args) Reply {
	a.t.Helper()
	_, isTest := a.t.(*testing.T)
	limit := 2 * time.Minute
	if !isTest {
		limit = 10 * time.Minute
	}
	ctx, cancel := context.WithTimeout(a.t.Context(), limit)
	defer cancel()
	began := time.Now()
	result, err := a.Session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	Must(a.t, err)
	reply := Reply{IsError: result.IsError, t: a.t}
	for _, content := range result.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			reply.Text += content.Text
		case *mcp.ImageContent:
			reply.Images = append(reply.Images, content)
		}
	}
	if isTest {
		shown, _ := json.Marshal(args)
		a.t.Logf("%s %.300s (%v)\n%.3000s", tool, shown, time.Since(began).Round(time.Millisecond), reply.Text)
	}
	if dir := os.Getenv("OFFSTAGE_TEST_PICTURES"); dir != "" {
		for i, picture := range reply.Images {
			name := fmt.Sprintf("%s-%d-%d.%s", tool, began.UnixMilli(), i+1, strings.TrimPrefix(picture.MIMEType, "image/"))
			Must(a.t, os.WriteFile(filepath.Join(dir, name), picture.Data, 0o600))
		}
	}
	return reply
}

// CallToEnd is Call for work that may be long. Like an agent, it repeats a call that was handed back unfinished.
func (a *Agent) CallToEnd(tool string, args Args) Reply {
	a.t.Helper()
	for {
		if reply := a.Call(tool, args); !reply.IsError || !strings.Contains(reply.Text, "is still at work") {
			return reply
		}
	}
}

// OK calls a tool that must succeed, with each of says in its reply.
func (a *Agent) OK(tool string, args Args, says ...string) Reply {
	a.t.Helper()
	reply := a.CallToEnd(tool, args)
	if reply.IsError {
		a.t.Fatalf("%s failed: %s", tool, reply.Text)
	}
	return reply.Says(says...)
}

// Fails calls a tool that must fail with the code, and with each of says in its reply.
func (a *Agent) Fails(tool string, args Args, code string, says ...string) Reply {
	a.t.Helper()
	reply := a.Call(tool, args)
	if !reply.IsError || !strings.HasPrefix(reply.Text, code+": ") {
		a.t.Fatalf("%s did not fail with %s", tool, code)
	}
	return reply.Says(says...)
}

// Click is OK for a plain click.
func (a *Agent) Click(target string, says ...string) Reply {
	a.t.Helper()
	return a.OK("browser_click", Args{"target": target}, says...)
}

// Type is OK for typing text.
func (a *Agent) Type(target, text string, says ...string) Reply {
	a.t.Helper()
	return a.OK("browser_type", Args{"target": target, "text": text}, says...)
}

// Press is OK for pressing keys, one call each, wherever the focus is. It returns the last reply.
func (a *Agent) Press(keys ...string) (last Reply) {
	a.t.Helper()
	for _, key := range keys {
		last = a.OK("browser_press_key", Args{"key": key})
	}
	return last
}

// Says checks that the reply holds each text.
func (r Reply) Says(texts ...string) Reply {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.Text, text) {
			r.t.Fatalf("the reply does not say: %s", text)
		}
	}
	return r
}

var (
	onlyDigits   = regexp.MustCompile(`^\d+$`)
	loopbackPort = regexp.MustCompile(`(127\.0\.0\.1|localhost):\d+`)
)

// Omits checks that the reply holds none of the texts. A number does not count within a site's random port.
func (r Reply) Omits(texts ...string) Reply {
	r.t.Helper()
	for _, text := range texts {
		said := r.Text
		if onlyDigits.MatchString(text) {
			said = loopbackPort.ReplaceAllString(said, "$1")
		}
		if strings.Contains(said, text) {
			r.t.Fatalf("the reply should not say: %s", text)
		}
	}
	return r
}

// Ref returns the ref on the first line with that role and name, as in `button "Buy"`.
func (r Reply) Ref(line string) string {
	r.t.Helper()
	return r.Match(regexp.QuoteMeta(line) + ` \[ref=([\w:]+)\]`)
}

// Match returns the pattern's first group.
func (r Reply) Match(pattern string) string {
	r.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.Text)
	if match == nil {
		r.t.Fatalf("nothing in the reply matches %s", pattern)
	}
	return match[1]
}

// Picture decodes the reply's only image, which must be of the type that it claims.
func (r Reply) Picture() image.Image {
	r.t.Helper()
	if len(r.Images) != 1 {
		r.t.Fatalf("the reply has %d images, not one", len(r.Images))
	}
	return Decode(r.t, r.Images[0])
}

// Decode is Picture for one image of several.
func Decode(t testing.TB, picture *mcp.ImageContent) image.Image {
	t.Helper()
	pixels, format, err := image.Decode(bytes.NewReader(picture.Data))
	Must(t, err)
	if picture.MIMEType != "image/"+format {
		t.Fatalf("a %s is labelled %s", format, picture.MIMEType)
	}
	return pixels
}
