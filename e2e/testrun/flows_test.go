package testrun

import (
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

var replays = flag.Int("replays", 2, "how often the recorded checkout is replayed")

const (
	shopPassword = "correct horse 42"
	shopOrder    = "ada@example.com/correct horse 42/express/on/Ring twice/2"
)

// teaShop is a checkout with a row of like buttons, a late total, a frame, a dialog and a popup.
type teaShop struct {
	*rig.Site
	isBroken atomic.Bool
	orders   atomic.Int32
}

func openShop(site *rig.Site) *teaShop {
	s := &teaShop{Site: site}
	site.Handle("/shop.css", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/shop.css") })
	site.Serve("/", `<link rel="stylesheet" href="/shop.css"><h1>Tea shop</h1>
		<ul><li>Assam <button data-testid="add-assam">Add</button><li>Sencha <button class="sencha">Add</button></ul>
		<a href="/terms" target="_blank">Terms</a> <a href="/cart">Cart</a>
		<script>for (const button of document.querySelectorAll("button")) button.onclick = () => localStorage.items = +(localStorage.items ?? 0) + 1</script>`)
	site.Serve("/terms", `<h1>No refunds</h1>`)
	site.Serve("/note", `<label>Note <input oninput="parent.postMessage(this.value, '*')"></label>`)
	site.Serve("/cart", `<link rel="stylesheet" href="/shop.css"><h1>Your cart</h1><p id="total">…</p>
		<form action="/order" method="post" onsubmit="return confirm('Place the order?')">
		<label>Email <input name="email"></label><label>Password <input name="password" type="password"></label>
		<label>Delivery <select name="delivery"><option value="post">Post<option value="express">Express</select></label>
		<label><input type="checkbox" name="gift"> Gift wrap</label><iframe src="{{other}}/note"></iframe>
		<input type="hidden" name="note"><input type="hidden" name="items"><button>Pay</button></form>
		<script>
			const [form] = document.forms;
			form.items.value = localStorage.items;
			onmessage = ({data}) => typeof data === "string" && (form.note.value = data);
			fetch("/price").then((r) => r.text()).then((price) => total.textContent = "Total: " + price * localStorage.items + " EUR");
		</script>`)
	site.Handle("/price", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, map[bool]int{false: 6, true: 7}[s.isBroken.Load()])
	})
	site.Handle("/order", func(w http.ResponseWriter, r *http.Request) {
		var fields []string
		for _, name := range []string{"email", "password", "delivery", "gift", "note", "items"} {
			fields = append(fields, r.FormValue(name))
		}
		if strings.Join(fields, "/") != shopOrder {
			http.Error(w, "Wrong order: "+strings.Join(fields, "/"), http.StatusBadRequest)
			return
		}
		s.orders.Add(1)
		fmt.Fprint(w, "<h1>Thank you</h1><ol><li>Assam<li>Sencha</ol>")
	})
	return s
}

func (s *teaShop) hasOrders(t *testing.T, want int) {
	t.Helper()
	if got := int(s.orders.Load()); got != want {
		t.Fatalf("the shop has %d orders, not %d", got, want)
	}
}

// runFlows returns what "offstage run" printed, and whether it exited with 0.
func runFlows(t *testing.T, words ...string) (output string, passed bool) {
	t.Helper()
	cmd := rig.Command(t.TempDir(), append([]string{"run"}, words...)...)
	cmd.Dir, cmd.Env = t.TempDir(), append(cmd.Env, "FLOW_PASSWORD="+shopPassword)
	printed, err := cmd.CombinedOutput()
	if failed, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || failed.ExitCode() != 1) {
		t.Fatalf("%v\n%s", err, printed)
	}
	t.Logf("offstage run %s\n%s", words, printed)
	return string(printed), err == nil
}

func saveText(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestARecordedCheckoutReplays(t *testing.T) {
	agent := rig.Begin(t)
	recorded := openShop(agent.Site)
	step := func(label string) { agent.OK("browser_session", args{"action": "step", "label": label}) }
	home := agent.OK("browser_session", args{"action": "start", "label": "Checkout", "url": recorded.URL("/")})
	step("Fill the cart")
	agent.Click(home.Ref(`button "Add"`))
	agent.Click("li + li button")
	terms := agent.Click(home.Ref(`link "Terms"`)).Match(`New tab (\w+)`)
	agent.OK("browser_assert", args{"text": "No refunds", "tab": terms})
	cart := agent.Click("text=Cart")
	step("Check the total")
	agent.OK("browser_wait_for", args{"url": recorded.URL("/cart")})
	agent.OK("browser_assert", args{"target": "#total", "text": "12 EUR"})
	step("Pay")
	agent.OK("browser_fill_form", args{"fields": []args{
		{"target": "[name=email]", "value": "ada@example.com"}, {"target": "[name=password]", "value": shopPassword},
		{"target": "select", "value": "Express"}, {"target": "text=Gift wrap", "value": "true"},
	}})
	agent.Type("text=Note", "Ring twice")
	agent.OK("browser_assert", args{"target": "select", "value": "Express"})
	agent.Click(cart.Ref(`button "Pay"`), "was dismissed")
	agent.OK("browser_handle_dialog", args{"action": "accept"})
	agent.Click(cart.Ref(`button "Pay"`), "Thank you")
	agent.OK("browser_assert", args{"target": "ol", "items": []string{"Assam", "Sencha"}, "expression": "location.pathname === '/order'"})
	dir := endSession(agent, "PASS", "FLOW_PASSWORD")
	recorded.hasOrders(t, 1)
	wantNowhere(t, dir, shopPassword)
	saved := rig.ReadFile(t, dir, "checkout.flow.json")
	t.Log(saved, rig.ReadFile(t, dir, "checkout.spec.js"))
	wantIn(t, saved, `li:has-exact-text(\"Assam\")`, `li:has-exact-text(\"Sencha\")`, `"role=link[name=\"Cart\"]"`, `"${FLOW_PASSWORD}"`, `"tab": 2`)

	t.Run("green on another site", func(t *testing.T) {
		elsewhere, flows := openShop(rig.NewSite(t)), t.TempDir()
		for i := range 2 * *replays {
			saveText(t, filepath.Join(flows, fmt.Sprint(i, ".flow.json")), saved)
		}
		output, passed := runFlows(t, flows, "--base-url", elsewhere.URL(""), "--jobs=2", "--shard=2/2")
		if wantIn(t, output, fmt.Sprintf("%d of %[1]d flows passed", *replays), "1.flow.json 1/"); !passed {
			t.Error("the exit status is not 0")
		}
		elsewhere.hasOrders(t, *replays)
	})
	t.Run("green under Playwright", func(t *testing.T) {
		tests := map[string]string{"checkout.spec.js": rig.ReadFile(t, dir, "checkout.spec.js")}
		if playwrightVerdicts(t, tests, "FLOW_PASSWORD="+shopPassword)["checkout.spec.js"] != "passed" {
			t.Fatal("it failed")
		}
		recorded.hasOrders(t, 2)
	})
	t.Run("red at the broken step", func(t *testing.T) {
		broken := openShop(rig.NewSite(t))
		broken.isBroken.Store(true)
		output, passed := runFlows(t, filepath.Join(dir, "checkout.flow.json"), "--base-url", broken.URL(""), "--element-timeout-ms=2000")
		above, _, _ := strings.Cut(saved, "12 EUR")
		line := 1 + strings.Count(above, "\n")
		if wantIn(t, output, `Failed in step "Check the total"`, `It shows "Total: 14 EUR"`, fmt.Sprintf("line %d: the flow stopped", line)); passed {
			t.Error("the exit status is 0")
		}
		broken.hasOrders(t, 0)
	})
}

func TestAFlowWithAMistakeStopsEveryFlow(t *testing.T) {
	t.Parallel()
	site, flows := rig.NewSite(t), t.TempDir()
	site.Serve("/", `<script>hit("ran")</script>`)
	saveText(t, filepath.Join(flows, "a.flow.json"), `{"steps": [{"tool": "browser_navigate", "args": {"url": "/"}}]}`)
	saveText(t, filepath.Join(flows, "b.flow.json"), `{"steps": [
		{"tool": "browser_clik"},
		{"tool": "browser_click", "args": {"target": "e12"}},
		{"tool": "browser_type", "args": {"target": "#a", "txt": "b"}},
		{"tool": "browser_type", "args": {"target": "#a", "text": "${HOME}"}},
		{"tool": "browser_type", "args": {"target": "#a", "text": "${FLOW_UNSET}"}},
		{"tool": "browser_session", "args": {"action": "end"}}
	]}`)
	for name, setup := range map[string]string{"c": `"timezone": "Europe/Berlim"`, "d": `"actor": "editor"`, "e": `"storageState": "gone.json"`} {
		saveText(t, filepath.Join(flows, name+".flow.json"), "{\n"+`"session": {`+setup+`}, "steps": [{"tool": "browser_snapshot"}]}`)
	}
	output, passed := runFlows(t, flows, "--base-url", site.URL(""))
	wantIn(t, output, `c.flow.json: line 2: timezone is "Europe/Berlim"`, "d.flow.json: line 2: ENVIRONMENT_NOT_ALLOWLISTED", "e.flow.json: line 2: ")
	if wantIn(t, output, `b.flow.json: line 2: there is no tool`, `line 3: target is the ref "e12"`, `line 4: "txt" is not an argument`,
		"line 5: a flow reads only variables that begin with FLOW_", "line 6: the variable FLOW_UNSET is not set",
		"line 7: this call of browser_session"); passed {
		t.Error("the exit status is 0")
	}
	site.WasHit()
}

func TestWhatThePersonDoesIsRecorded(t *testing.T) {
	agent := rig.Begin(t)
	site := openShop(agent.Site)
	agent.OK("browser_session", args{"action": "start", "label": "By hand", "url": site.URL("/"), "record": true})
	agent.OK("browser_advanced_mode", args{"enable": true}) // It keeps the tab drawn, as it is when a person looks at it.
	send := func(method string, params args) {
		agent.Page.Session(func(call func(string, args, any)) { call(method, params, nil) })
	}
	click := func(selector string) {
		at := agent.Page.Eval(`(({x, y}) => [x + 5, y + 5])(document.querySelector("` + selector + `").getBoundingClientRect())`).([]any)
		for _, phase := range []string{"mousePressed", "mouseReleased"} {
			send("Input.dispatchMouseEvent", args{"type": phase, "x": at[0], "y": at[1], "button": "left", "clickCount": 1})
		}
	}
	click("[data-testid]")
	agent.Click(".sencha")
	click("[href='/cart']")
	agent.Page.Until(`window.total?.textContent.includes("EUR")`)
	agent.OK("browser_assert", args{"text": "12 EUR"})
	click("[name=email]")
	send("Input.insertText", args{"text": "ada@"})
	send("Input.insertText", args{"text": "example.com"})
	click("[name=password]")
	send("Input.insertText", args{"text": shopPassword})
	click("[name=gift]")
	agent.Page.Eval(`document.querySelector("select").focus(), 0`)
	send("Input.dispatchKeyEvent", args{"type": "keyDown", "key": "e", "text": "e"})
	agent.Type("text=Note", "Ring twice")
	agent.Page.Eval(`document.forms[0].email.focus(), 0`)
	agent.Page.Session(func(call func(string, args, any)) {
		call("Page.enable", nil, nil)
		go send("Input.dispatchKeyEvent", args{"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"})
		rig.Eventually(t, "the question", func() bool {
			return strings.Contains(agent.OK("browser_tabs", args{"action": "status"}).Text, "dialog open")
		})
		call("Page.handleJavaScriptDialog", args{"accept": true}, nil)
	})
	agent.Page.Until(`location.pathname === "/order"`)
	agent.OK("browser_assert", args{"text": "Thank you"})
	dir := endSession(agent, "PASS", "13 calls", "FLOW_PASSWORD")
	wantNowhere(t, dir, shopPassword)
	wantIn(t, rig.ReadFile(t, dir, "by-hand.flow.json"), `"kind": "confirm", "message": "Place the order?"`)

	if _, passed := runFlows(t, dir); !passed {
		t.Error("the recording does not replay")
	}
	site.hasOrders(t, 2)
}
