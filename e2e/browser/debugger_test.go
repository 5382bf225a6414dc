package browser

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

// Each action on this page asks for a frame. It also keeps Chrome's own requestAnimationFrame, as bundled libraries do,
// and the page clock cannot reach that one in a tab that was taken over after it loaded.
const framesOnDemand = `<button>Go</button><input id="text"><input id="file" type="file"><div style="height: 1200px"></div><script>
	var frame = requestAnimationFrame.bind(window);
	for (const type of ["pointermove", "keydown", "input", "scroll"]) addEventListener(type, () => frame(() => {}), true);
</script>`

const awaitsFrame = "window.asked ??= frame(() => window.drawn = true), window.drawn"

// tableCalls has the arguments for each row of the table. Those that wait for a frame follow, where the row has any.
var tableCalls = map[string][]args{
	"browser_tabs":                     {{"action": "list"}},
	"browser_navigate":                 {{"action": "reload"}},
	"browser_navigate initScript":      {{"action": "reload", "initScript": "0"}},
	"browser_snapshot":                 {{}},
	"browser_find":                     {{"text": "Go"}},
	"browser_read":                     {{}},
	"browser_click":                    {{"target": "button"}},
	"browser_type":                     {{"target": "#text", "text": "a"}},
	"browser_fill_form":                {{"fields": []args{{"target": "#text", "value": "b"}}}},
	"browser_press_key":                {{"key": "Escape"}},
	"browser_hover":                    {{"target": "button"}},
	"browser_drag":                     {{"from": "5,100", "to": "50,100"}},
	"browser_scroll":                   {{"dy": 1}},
	"browser_upload_file":              {{"target": "#file", "data": []args{{"name": "a.txt", "text": "a"}}}},
	"browser_handle_dialog":            {{"action": "dismiss"}},
	"browser_wait_for":                 {{"text": "Go"}, {"expression": awaitsFrame}},
	"browser_eval":                     {{"expression": "1"}, {"expression": "new Promise(frame)"}},
	"browser_batch":                    {{"steps": []args{{"tool": "browser_click", "args": args{"target": "button"}}}}},
	"browser_script":                   {{"code": `await browser.each([1], (_, tab) => tab.snapshot())`}},
	"browser_page_tool":                {{}},
	"browser_screenshot":               {{}},
	"browser_screenshot fullPage":      {{"fullPage": true}},
	"browser_screenshot format=pdf":    {{"format": "pdf"}},
	"browser_get_console_logs":         {{}},
	"browser_network_requests":         {{}},
	"browser_get_network_request":      {{"url": "127.0.0.1"}},
	"browser_issues":                   {{}},
	"browser_perf_trace action=start":  {{"action": "start", "durationMs": 1000}},
	"browser_perf_trace action=memory": {{"action": "memory", "durationMs": 1000}},
	"browser_storage":                  {{"area": "cookies"}},
	"browser_emulate":                  {{"colorScheme": "dark"}},
	"browser_mock":                     {{"mocks": []args{{"urlPattern": "**/api", "scenario": "empty"}}}},
	"browser_capture":                  {{"durationMs": 500}},
	"browser_inspect":                  {{}},
	"browser_inspect targets":          {{"targets": []string{"button"}}},
	"browser_compare":                  {{"a": "base.png", "updateBaseline": true}},
	"browser_responsive":               {{"viewports": []string{"200x200"}}},
	"audit_forms":                      {{"strategies": "empty"}},
	"audit_dead_clicks":                {{"target": "#text"}},
	"audit_rtl":                        {{}},
	"browser_session":                  {{"action": "list"}},
	"browser_assert":                   {{"text": "Go"}, {"expression": awaitsFrame}},
	"browser_advanced_mode":            {{"enable": true}},

	"audit_accessibility":                 {{"withRules": "label"}},
	"audit_accessibility checks=keyboard": {{"checks": "keyboard"}},
	"audit_seo":                           {{}},
	"audit_links":                         {{}},
	"audit_site":                          {{"withRules": "label"}},
}

func TestTheDebuggerTableInTheManualIsTrue(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(filepath.Join(rig.Root(), "docs", "debugger.md"))
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `([a-z]+_[^`]+)` \\| (\\w+) \\| (\\w+) \\|$").FindAllStringSubmatch(string(manual), -1)
	for column, kind := range map[int]string{2: "visible", 3: "hidden"} {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			agent := rig.NewPerson(t).Agent(t) // A browser records one trace at a time.
			for _, name := range strings.Fields(rig.ToolNames(t, agent)) {
				if !strings.Contains(string(manual), "| `"+name) {
					t.Errorf("%s has no row", name)
				}
			}
			agent.Visit(framesOnDemand)
			if kind == "visible" {
				agent.OK("browser_tabs", args{"action": "show"})
				agent.Page.Until("!document.hidden")
			}
			for _, row := range rows {
				tool, _, _ := strings.Cut(row[1], " ")
				calls, says := tableCalls[row[1]], row[column]
				expect := func(attached bool) {
					t.Helper()
					if agent.Page.IsDebugged() != attached {
						t.Errorf("%s: the table says %q, but attached is %v", row[1], says, !attached)
					}
					agent.OK("browser_advanced_mode", args{"enable": false})
				}
				switch says {
				case "advanced":
					agent.Fails(tool, calls[0], "ADVANCED_MODE_REQUIRED")
				case "scratch":
					agent.OK(tool, calls[0], "The debugger is attached")
				case "no":
					agent.OK(tool, calls[0]).Omits("The debugger is attached")
				default:
					agent.OK(tool, calls[0])
				}
				expect(says == "yes")
				if says != "late" {
					continue
				}
				waiting := calls[len(calls)-1]
				agent.OK(tool, waiting)
				expect(false)
				rig.TakeOverLoaded(agent)
				agent.OK(tool, waiting, "The debugger is attached to wake")
				expect(true)
				agent.Visit(framesOnDemand)
			}
		})
	}
}

func TestAnIdleTabLosesTheDebuggerAndGetsItBack(t *testing.T) {
	agent := rig.Open(t, "Page", "--advanced-idle-ms=300")
	agent.Site.Serve("/api", "real")
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_emulate", args{"viewport": "390x800"})
	agent.OK("browser_mock", args{"mocks": []args{{"urlPattern": "**/api", "body": "mocked"}}})
	const look = `fetch("/api").then((r) => r.text()).then((text) => [text === "mocked", innerWidth === 390])`

	rig.Eventually(t, "the debugger to go", func() bool { return !agent.Page.IsDebugged() })
	agent.Page.Until(`(await ` + look + `).every((holds) => !holds)`)
	agent.OK("browser_eval", args{"expression": look + ".then(hit)"})
	agent.Site.WasHit("true,true")
}

func TestAKilledAgentsScratchTabCloses(t *testing.T) {
	agent := rig.Open(t, "Page")
	loading, abandoned := make(chan bool, 1), make(chan bool, 1)
	agent.Site.Handle("/", func(_ http.ResponseWriter, r *http.Request) {
		loading <- true
		<-r.Context().Done()
		abandoned <- true
	})
	go func() {
		_, _ = agent.Session.CallTool(t.Context(), &mcp.CallToolParams{Name: "browser_screenshot", Arguments: args{"viewport": "400x400"}})
	}()
	rig.Eventually(t, "the scratch tab to ask for the page", func() bool { return len(loading) > 0 })
	_ = agent.Process.Process.Kill()
	rig.Eventually(t, "its request to end with it", func() bool { return len(abandoned) > 0 })
	if !agent.Page.IsOpen() {
		t.Error("the agent's own tab closed before its grace period was over")
	}
}
