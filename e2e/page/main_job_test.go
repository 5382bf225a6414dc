package page

import (
	"fmt"
	"image/color"
	"io"
	"net/http"
	"testing"

	"offstage/e2e/rig"
)

// TestTheMainJob is the product in one story.
func TestTheMainJob(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--lease-ms=1500")
	orders := serveShop(agent.Site)
	front := person.Page(t)
	front.Eval(fmt.Sprintf(`fetch(%q, {mode: "no-cors", credentials: "include"}).then(() => {})`, agent.Site.URL("/sign-in")))

	page := agent.OK("browser_navigate", args{"url": agent.Site.URL("/")}, `heading "Your account"`)
	agent.Page.Has("document.visibilityState", "hidden")
	agent.OK("browser_type", args{"target": page.Ref(`textbox "Item"`), "text": "Opera glasses"})
	agent.OK("browser_click", args{"target": page.Ref(`checkbox "Gift"`)}, "[checked]")
	paints := agent.OK("browser_click", args{"target": page.Ref(`button "Order"`)}, "Navigated to "+agent.Site.URL("/order"), "Thank you")
	if got := <-orders; got != "gift=on&item=Opera+glasses" {
		t.Fatalf("the shop got the order %q", got)
	}
	front.Has("noticed", []string{})
	if agent.Page.IsDebugged() {
		t.Fatal("the debugger attached before the first screenshot")
	}

	takeScreenshot := func(n int) {
		want := color.RGBA{uint8(12 * n), uint8(250 - 12*n), uint8(n % 2 * 200), 255}
		agent.OK("browser_type", args{"target": paints.Ref(`textbox "Paint"`), "text": fmt.Sprintf("#%02x%02x%02x", want.R, want.G, want.B)})
		shot := agent.OK("browser_screenshot", args{"format": []string{"png", "jpeg", "webp"}[n%3]})
		rig.WantColour(t, shot.Picture(), 600, 400, want)
	}
	for n := range 10 {
		takeScreenshot(n)
	}
	front.Until(`noticed.includes("resize")`) // The banner, which shows that this witness can see one.
	front.Has(`noticed.filter((type) => type !== "resize")`, []string{})

	person.SetWindow(t, "minimized")
	front.Until(`noticed.includes("blur")`)
	front.Eval("noticed.length = 0")
	for n := 10; n < 20; n++ {
		if n%3 == 1 {
			rig.Eventually(t, "the lease to run out", func() bool { return !agent.Page.IsDebugged() })
		}
		takeScreenshot(n)
	}
	front.Has(`[document.hidden, noticed.filter((type) => type !== "resize")]`, []any{true, []string{}})
}

func TestKillingTheServerDetachesTheDebugger(t *testing.T) {
	agent := rig.Open(t, `<h1>Page</h1>`, "--lease-ms=600000")
	agent.OK("browser_screenshot", nil, "The debugger is attached to draw a hidden tab")
	if !agent.Page.IsDebugged() {
		t.Fatal("the lease did not linger")
	}
	if err := agent.Process.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	rig.Eventually(t, "the debugger to detach", func() bool { return !agent.Page.IsDebugged() })
	agent.Page.Until("document.hidden")
}

// serveShop adds pages that only a signed-in browser gets, and returns the orders that it takes.
func serveShop(site *rig.Site) <-chan string {
	orders := make(chan string, 1)
	site.Handle("/sign-in", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "shopper", Value: "signed-in", HttpOnly: true, SameSite: http.SameSiteStrictMode})
	})
	private := func(path, html string) {
		site.Handle(path, func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("shopper"); err != nil {
				http.Error(w, "Sign in first", http.StatusUnauthorized)
				return
			}
			if r.Method == http.MethodPost && r.ParseForm() == nil {
				orders <- r.PostForm.Encode()
			}
			_, _ = io.WriteString(w, "<!DOCTYPE html>"+html)
		})
	}
	private("/", `<h1>Your account</h1><form method="post" action="/order">
		<label>Item <input name="item"></label> <label><input type="checkbox" name="gift"> Gift</label> <button>Order</button></form>`)
	private("/order", `<h1>Thank you</h1><input aria-label="Paint" oninput="document.documentElement.style.background = this.value">`)
	return orders
}
