package bench

import (
	"bytes"
	"fmt"
	"image/color"
	"image/jpeg"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"offstage/e2e/rig"
)

// Each of these is the body of the page's function draw(text), which puts the text on the page.
const (
	drawAtOnce      = `cart.textContent = text`
	drawAfterTimers = `setTimeout(async () => {
		const answer = await ask(text);
		setTimeout(() => cart.textContent = answer, 20);
	}, 20)`
	drawAfterDebounce = `clearTimeout(window.debounce);
		window.debounce = setTimeout(async () => cart.textContent = await ask(text), 150)`
	drawAfterFrames = `requestAnimationFrame(() => requestAnimationFrame(() => cart.textContent = text))`
)

// raceShop is a shop in which loading, typing and the first card's button each make a line of text.
func raceShop(cards int, draw string) string {
	return rig.ShopPage(cards) + `</main><script>
		const ask = (text) => fetch("/echo", {method: "POST", body: text}).then((response) => response.text());
		function draw(text) { ` + draw + ` }
		onload = () => cart.textContent = "Visit " + location.search.slice(1) + " has loaded";
		document.querySelector("button").onclick = () => draw(++count + " in the cart");
		document.querySelector("input").oninput = ({target}) => draw("Results for " + target.value);
	</script>`
}

func serveRaceShop(site *rig.Site, cards int, draw string) {
	site.Serve("/shop", raceShop(cards, draw))
	site.Handle("/echo", func(w http.ResponseWriter, r *http.Request) {
		text, _ := io.ReadAll(r.Body)
		_, _ = w.Write(text)
	})
}

func visitRaceShop(r *rival, site *rig.Site, n int) {
	r.until(r.navigate(site.URL(fmt.Sprint("/shop?", n))), fmt.Sprintf("Visit %d has loaded", n))
}

func openRaceShop(r *rival, site *rig.Site, cards int, draw string) {
	serveRaceShop(site, cards, draw)
	visitRaceShop(r, site, 0)
}

// timed lets the browser come to rest, then measures the work.
func timed(r *rival, work func()) figures {
	time.Sleep(100 * time.Millisecond)
	r.traffic = traffic{}
	began := time.Now()
	work()
	return figures{milliseconds: time.Since(began).Seconds() * 1000, callCount: float64(r.calls), replyBytes: float64(r.bytes)}
}

func startRounds(r *rival, _ *rig.Site) raceRound {
	return func(int) figures { return figures{milliseconds: r.startAndList().Seconds() * 1000} }
}

func navigateRounds(r *rival, site *rig.Site) raceRound {
	openRaceShop(r, site, smallCards, drawAtOnce)
	return func(n int) figures { return timed(r, func() { visitRaceShop(r, site, n) }) }
}

// markPage changes the page before a round that only reads it, so that an earlier answer does not pass.
func markPage(r *rival, n int) (mark string) {
	mark = fmt.Sprintf("Round %d has begun", n)
	r.eval(fmt.Sprintf("cart.textContent = %q", mark))
	return mark
}

func wantEveryCard(r *rival, snapshot string, cards int) {
	if found := strings.Count(snapshot, "A line about product"); found != cards {
		r.t.Fatalf("the snapshot has %d cards, not %d", found, cards)
	}
}

func wantShown(r *rival, snapshot string, texts ...string) {
	for _, text := range texts {
		if !strings.Contains(snapshot, text) {
			r.t.Fatalf("the snapshot does not show %s:\n%.1000s", text, snapshot)
		}
	}
}

func snapshotRounds(cards int) func(*rival, *rig.Site) raceRound {
	return func(r *rival, site *rig.Site) raceRound {
		openRaceShop(r, site, cards, drawAtOnce)
		return func(n int) figures {
			mark := markPage(r, n)
			measured := timed(r, func() { r.seen = r.snapshot() })
			wantShown(r, r.seen, mark, `"Add 1"`, fmt.Sprintf(`"Add %d"`, cards))
			// Offstage cuts the middle out of a large page's snapshot, so another row has that one whole.
			if cards == smallCards {
				wantEveryCard(r, r.seen, cards)
			}
			return measured
		}
	}
}

// snapshotAppRounds reads a page that has a library's styles and wrappers, of which Offstage can keep nothing between snapshots.
func snapshotAppRounds(r *rival, site *rig.Site) raceRound {
	site.Serve("/orders", `<!doctype html><title>Orders</title><p id="cart">Empty</p>`+site.ServeApp("orders"))
	r.until(r.navigate(site.URL("/orders")), "Ship 30")
	return func(n int) figures {
		mark := markPage(r, n)
		measured := timed(r, func() { r.seen = r.snapshot() })
		wantShown(r, r.seen, mark, `"Ship 1"`, "Customer 15", `"Ship 30"`)
		return measured
	}
}

func snapshotFileRounds(r *rival, site *rig.Site) raceRound {
	openRaceShop(r, site, largeCards, drawAtOnce)
	dir := filepath.Join(r.dir, ".offstage")
	rig.Must(r.t, os.MkdirAll(dir, 0o700))
	return func(n int) figures {
		mark, path := markPage(r, n), filepath.Join(dir, "page.txt")
		measured := timed(r, func() { r.saveSnapshot(path) })
		text, err := os.ReadFile(path)
		rig.Must(r.t, err)
		rig.Must(r.t, os.Remove(path))
		wantShown(r, string(text), mark)
		wantEveryCard(r, string(text), largeCards)
		return measured
	}
}

func clickRounds(cards int, draw string) func(*rival, *rig.Site) raceRound {
	return func(r *rival, site *rig.Site) raceRound {
		openRaceShop(r, site, cards, draw)
		ref := r.find(`button "Add 1"`)
		return func(n int) figures {
			return timed(r, func() { r.until(r.click(ref), fmt.Sprint(n, " in the cart")) })
		}
	}
}

func typeRounds(draw string) func(*rival, *rig.Site) raceRound {
	return func(r *rival, site *rig.Site) raceRound {
		openRaceShop(r, site, smallCards, draw)
		ref := r.find(`textbox "Search"`)
		return func(n int) figures {
			text := fmt.Sprintf("spectacles %02d", n)
			return timed(r, func() { r.until(r.fill(ref, text), "Results for "+text) })
		}
	}
}

// signInRounds is a whole task, with the fewest calls that show each tool what it needs.
func signInRounds(r *rival, site *rig.Site) raceRound {
	site.Serve("/sign-in", `<title>Sign in</title><form action="/account"><label>User <input name="user"></label>
		<label>Password <input name="password" type="password"></label><button>Sign in</button></form>`)
	site.Serve("/account", `<title>Account</title><form><input aria-label="Find" required></form><div id="found"></div><script>
		document.forms[0].onsubmit = async (event) => {
			event.preventDefault();
			const response = await fetch("/found" + location.search + "&words=" + event.target[0].value);
			found.innerHTML = await response.text();
		};
	</script>`+rig.ShopPage(smallCards))
	site.Handle("/found", func(w http.ResponseWriter, request *http.Request) {
		if request.FormValue("user") == raceUser && request.FormValue("password") == racePassword {
			fmt.Fprintf(w, `<a href="/p/0">Glasses for %s</a>`, request.FormValue("words"))
		}
	})
	return func(n int) figures {
		words := fmt.Sprintf("opera %02d", n)
		return timed(r, func() {
			r.until(r.navigate(site.URL("/sign-in")), "Password")
			user, password, button := r.find(`textbox "User`), r.find(`textbox "Password`), r.find(`button "Sign in"`)
			r.fillSignIn(user, password)
			r.until(r.click(button), "Product 1")
			r.until(r.fillAndEnter(r.find(`textbox "Find"`), words), "Glasses for "+words)
		})
	}
}

// memoryRounds takes a snapshot first, so that the row means something when it runs alone.
func memoryRounds(cards int) func(*rival, *rig.Site) raceRound {
	return func(r *rival, site *rig.Site) raceRound {
		openRaceShop(r, site, cards, drawAtOnce)
		r.find(fmt.Sprintf(`button "Add %d"`, cards))
		return func(int) figures {
			server := rig.Megabytes(r.t, r.serverID())
			measured := figures{serverMegabytes: server, withRelay: server}
			if r.person != nil {
				measured[withRelay] += rig.Megabytes(r.t, rig.RelayOf(r.t, r.person))
			}
			return measured
		}
	}
}

// jpegRounds gives the page another colour for each round, which the picture must have.
func jpegRounds(r *rival, site *rig.Site) raceRound {
	openRaceShop(r, site, smallCards, drawAtOnce)
	return func(n int) figures {
		paint := color.RGBA{uint8(255 - n%8*20), 220, 200, 255}
		r.eval(fmt.Sprintf(`document.body.style.background = "rgb(%d %d %d)"`, paint.R, paint.G, paint.B))
		var encoded []byte
		measured := timed(r, func() { encoded = r.jpeg() })
		picture, err := jpeg.Decode(bytes.NewReader(encoded))
		rig.Must(r.t, err)
		// A tool may leave the scroll bar out.
		if size := picture.Bounds().Size(); size.X < viewport.X-20 || size.X > viewport.X || size.Y != viewport.Y {
			r.t.Fatalf("the picture's size is %v, not %v", size, viewport)
		}
		rig.WantColour(r.t, picture, 900, 300, paint)
		measured[replyBytes] += float64(len(encoded))
		return measured
	}
}
