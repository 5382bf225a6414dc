package bench

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"offstage/e2e/rig"
)

const (
	orderPages, ordersEach = 20, 25
	detailPages            = 40
	detailDelay            = 300 * time.Millisecond
)

// jobDriver does a whole job in the fewest calls that its tool allows. Every page is loaded as a page, as one that is
// drawn by its scripts would need.
type jobDriver interface {
	// sumOrders follows the links from the first page, and adds up the amounts.
	sumOrders(url string) int
	// countShipped reads each order's page.
	countShipped(urls []string) int
}

func sumRounds(r *rival, site *rig.Site) raceRound {
	rig.ServeOrders(site, orderPages, ordersEach, 0)
	return func(int) figures {
		return timed(r, func() {
			if sum, want := r.sumOrders(site.URL("/orders/1")), rig.OrdersTotal(orderPages*ordersEach); sum != want {
				r.t.Fatalf("the sum is %d, not %d", sum, want)
			}
		})
	}
}

func serveDetails(site *rig.Site) (urls []string) {
	rig.ServeOrders(site, 1, detailPages, detailDelay)
	for n := 1; n <= detailPages; n++ {
		urls = append(urls, site.URL(fmt.Sprint("/order/", n)))
	}
	return urls
}

func detailRounds(r *rival, site *rig.Site) raceRound {
	urls := serveDetails(site)
	return func(int) figures {
		return timed(r, func() {
			if shipped := r.countShipped(urls); shipped != detailPages/2 {
				r.t.Fatalf("%d orders are shipped, not %d", shipped, detailPages/2)
			}
		})
	}
}

var answerPattern = regexp.MustCompile(`answer=(\d+)`)

// answerIn finds the number that a script has put after "answer=".
func answerIn(t testing.TB, reply string) int {
	match := answerPattern.FindStringSubmatch(reply)
	if match == nil {
		t.Fatalf("the reply has no answer:\n%.1000s", reply)
	}
	answer, _ := strconv.Atoi(match[1])
	return answer
}

const (
	sumScript = `let total = 0;
		await browser.navigate({ url: args.url });
		for (;;) {
			for (const row of (await browser.read({ format: "table" })).rows) total += Number(row.Amount);
			const [next] = (await browser.find({ text: "Next", role: "link" })).matches;
			if (!next) return "answer=" + total;
			await browser.click({ target: next.ref });
		}`
	detailScript = `const statuses = await browser.each(args.urls, async (url, tab) => {
			await tab.navigate({ url });
			return (await tab.read({ target: "#status", format: "text" })).body;
		}, { tabs: args.tabs });
		return "answer=" + statuses.filter((status) => status === "Shipped").length`
	// pageSum runs in a page of orders. It also gives the next page's address.
	pageSum = `"answer=" + [...document.querySelectorAll("td:last-child")].reduce((sum, cell) => sum + Number(cell.textContent), 0) +
		" next=" + (document.querySelector("#next")?.href ?? "")`
)

func (d offstageDriver) sumOrders(url string) int {
	return answerIn(d.rival.t, d.call("browser_script", args{"code": sumScript, "args": args{"url": url}}).Text)
}

func (d offstageDriver) countShipped(urls []string) int {
	return answerIn(d.rival.t, d.call("browser_script", args{"code": detailScript, "args": args{"urls": urls}}).Text)
}

// run has the whole of the server's machine, unlike a script of Offstage's.
func (d playwrightDriver) run(body string) int {
	return answerIn(d.rival.t, d.call("browser_run_code_unsafe", args{"code": "async (page) => {" + body + "}"}).Text)
}

func (d playwrightDriver) sumOrders(url string) int {
	return d.run(fmt.Sprintf(`let total = 0;
		await page.goto(%q);
		for (;;) {
			for (const amount of await page.locator("td:last-child").allTextContents()) total += Number(amount);
			if (!(await page.locator("#next").count())) return "answer=" + total;
			await page.locator("#next").click();
			await page.waitForLoadState();
		}`, url))
}

func (d playwrightDriver) countShipped(urls []string) int {
	return d.run(fmt.Sprintf(`const urls = %q.split(" ");
		let shipped = 0;
		await Promise.all(Array.from({ length: 6 }, async () => {
			const tab = await page.context().newPage();
			while (urls.length) {
				await tab.goto(urls.shift());
				if ((await tab.textContent("#status")) === "Shipped") shipped++;
			}
			await tab.close();
		}));
		return "answer=" + shipped`, strings.Join(urls, " ")))
}

var nextPattern = regexp.MustCompile(`next=(http[\w:/.]+)`)

// sumByPage is for a tool without loops. look loads an address and runs pageSum there.
func sumByPage(t testing.TB, url string, look func(url string) string) (total int) {
	for {
		reply := look(url)
		total += answerIn(t, reply)
		next := nextPattern.FindStringSubmatch(reply)
		if next == nil {
			return total
		}
		url = next[1]
	}
}

func (d devtoolsDriver) sumOrders(url string) int {
	return sumByPage(d.rival.t, url, func(url string) string {
		d.navigate(url)
		return d.eval(pageSum)
	})
}

func (d devtoolsDriver) countShipped(urls []string) (shipped int) {
	for _, url := range urls {
		d.navigate(url)
		shipped += strings.Count(d.eval(`document.querySelector("#status").textContent`), "Shipped")
	}
	return shipped
}

func (d *agentBrowserDriver) sumOrders(url string) int {
	return sumByPage(d.rival.t, url, func(url string) string { return d.batch([]string{"open", url}, []string{"eval", pageSum}) })
}

func (d *agentBrowserDriver) countShipped(urls []string) int {
	var commands [][]string
	for _, url := range urls {
		commands = append(commands, []string{"open", url}, []string{"get", "text", "#status"})
	}
	return strings.Count(d.batch(commands...), "Shipped")
}

// BenchmarkScript measures what scratch tabs save, and what a call costs from a script.
func BenchmarkScript(b *testing.B) {
	agent := rig.NewPerson(b).Agent(b)
	agent.Visit("<p>Page")
	urls := serveDetails(agent.Site)
	for _, tabs := range []int{1, 6} {
		b.Run(fmt.Sprint(detailPages, " pages in ", tabs, " tabs"), func(b *testing.B) {
			measure(b, nil, func() {
				agent.OK("browser_script", args{"code": detailScript, "args": args{"urls": urls, "tabs": tabs}}, fmt.Sprint("answer=", detailPages/2))
			})
		})
	}
	// A call that the dispatcher refuses does no work, so its time is all the script's own.
	b.Run("1000 refused calls", func(b *testing.B) {
		measure(b, nil, func() {
			agent.OK("browser_script", args{"code": "for (let i = 0; i < 1000; i++) await browser.find({}).catch(() => {})"}, "1000 failed")
		})
	})
	b.Run("100 reads from a script", func(b *testing.B) {
		measure(b, nil, func() {
			agent.OK("browser_script", args{"code": "for (let i = 0; i < 100; i++) await browser.read()"}, "100 read.")
		})
	})
	b.Run("100 reads from the client", func(b *testing.B) {
		measure(b, nil, func() {
			for range 100 {
				agent.OK("browser_read", nil, "Page")
			}
		})
	})
}
