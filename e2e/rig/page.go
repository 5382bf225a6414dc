package rig

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"testing"
)

// Page is a tab, frame or worker as a witness. It is found by its address at each use.
type Page struct {
	t            testing.TB
	person       *Person
	kind, prefix string
}

// Frame is the cross-site frame whose address begins with prefix.
func (p *Page) Frame(prefix string) *Page {
	return &Page{t: p.t, person: p.person, kind: "iframe", prefix: prefix}
}

// Eval returns the value of a JavaScript expression, as JSON decodes it.
func (p *Page) Eval(expression string) (value any) {
	p.t.Helper()
	raw, err := p.person.devtools.evaluate(p.target().TargetID, expression)
	Must(p.t, err)
	Must(p.t, json.Unmarshal(raw, &value))
	return value
}

// Has checks the value of an expression now.
func (p *Page) Has(expression string, want any) {
	p.t.Helper()
	var plain any
	encoded, _ := json.Marshal(want)
	Must(p.t, json.Unmarshal(encoded, &plain))
	if got := p.Eval(expression); !reflect.DeepEqual(got, plain) {
		shown, _ := json.Marshal(got)
		p.t.Fatalf("in the page, %s\n  is  %s\n  not %s", expression, shown, encoded)
	}
}

// Until waits for an expression to be true. It may use await.
func (p *Page) Until(expression string) {
	p.t.Helper()
	Eventually(p.t, expression, func() bool {
		raw, _ := p.person.devtools.evaluate(p.target().TargetID, "(async () => !!("+expression+"))()")
		return string(raw) == "true"
	})
}

// Session runs DevTools Protocol calls on the page, all in one session. A result may be nil.
func (p *Page) Session(work func(call func(method string, params Args, result any))) {
	p.t.Helper()
	Must(p.t, p.person.devtools.attached(p.target().TargetID, func(session string) error {
		work(func(method string, params Args, result any) {
			p.t.Helper()
			Must(p.t, p.person.devtools.call(session, method, params, result))
		})
		return nil
	}))
}

// IsDebugged reports whether a debugger is attached to the tab.
func (p *Page) IsDebugged() bool {
	p.t.Helper()
	return p.target().Attached
}

// IsOpen reports whether any tab is at the page's address.
func (p *Page) IsOpen() bool {
	_, err := p.person.find(p.kind, p.prefix)
	return err == nil
}

// Activate has the person switch to the tab.
func (p *Page) Activate() {
	p.t.Helper()
	p.person.CDP(p.t, "Target.activateTarget", Args{"targetId": p.target().TargetID}, nil)
	p.Until("!document.hidden")
}

// Crash kills the renderers of all the browser's web pages, since Chromium does not say which is this one's.
func (p *Page) Crash() {
	p.t.Helper()
	var listed struct {
		ProcessInfo []struct {
			Type string
			ID   int
		}
	}
	p.person.CDP(p.t, "SystemInfo.getProcessInfo", nil, &listed)
	for _, info := range listed.ProcessInfo {
		arguments, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", info.ID))
		if process, err := os.FindProcess(info.ID); err == nil && info.Type == "renderer" && !bytes.Contains(arguments, []byte("--extension-process")) {
			_ = process.Kill()
		}
	}
	p.person.Worker(p.t).Until(fmt.Sprintf(`(await chrome.tabs.query({status: "unloaded"})).some(({url}) => url.startsWith(%q))`, p.prefix))
}

// Close has the person close the tab, if it is open.
func (p *Page) Close() {
	if target, err := p.person.find(p.kind, p.prefix); err == nil {
		_ = p.person.devtools.call("", "Target.closeTarget", Args{"targetId": target.TargetID}, nil)
	}
}

func (p *Page) target() (target Target) {
	p.t.Helper()
	var err error
	eventually(func() bool {
		target, err = p.person.find(p.kind, p.prefix)
		return err == nil
	})
	Must(p.t, err)
	return target
}
