package testrun

import (
	"fmt"
	"os"
	"testing"

	"offstage/e2e/rig"
	"offstage/internal/setup/launch"
)

const signInWithIndexedDB = `<button onclick="signIn()">Sign in</button><p id="out"></p><script>
	const done = (request) => new Promise((resolve) => request.onsuccess = () => resolve(request.result));
	async function signIn() {
		const request = indexedDB.open("auth", 3);
		const key = await crypto.subtle.generateKey({name: "AES-GCM", length: 128}, false, ["encrypt"]);
		const user = {id: 7, name: "Ada", since: new Date(5), roles: new Map([["a", new Set([1n])]]), salt: new Uint16Array([1, 2]), none: undefined};
		user.photo = new Blob(["face"]);
		user.self = user;
		const again = indexedDB.open("auth", 4);
		request.onsuccess = () => request.result.close();
		again.onupgradeneeded = () => {
			const users = again.result.createObjectStore("users", {keyPath: "id"});
			users.createIndex("byName", "name", {unique: true});
			users.put(user);
			const tokens = again.result.createObjectStore("tokens");
			for (let i = 0; i < 450; i++) tokens.put({token: "t" + i, gone: null}, ["of", i]);
			tokens.put(key, "key");
			again.result.createObjectStore("files", {keyPath: "name"}).put(new File(["a"], "a.txt"));
		};
		(await done(again)).close();
		out.textContent = "Signed in";
	}
	if (location.search) done(indexedDB.open("auth")).then(async (database) => {
		const both = database.transaction(["users", "tokens"]);
		const user = await done(both.objectStore("users").index("byName").get("Ada"));
		const last = await done(both.objectStore("tokens").get(["of", 449]));
		const key = await done(both.objectStore("tokens").get("key"));
		out.textContent = [database.version, +user.since, typeof [...user.roles.get("a")][0], user.salt[1],
			user.self === user, "none" in user, last.token, JSON.stringify([user.photo, key])].join(" ");
	});
</script>`

func TestASignInInIndexedDBIsSavedAndLoadsAgain(t *testing.T) {
	agent := rig.Open(t, signInWithIndexedDB)
	agent.Click("button")
	agent.OK("browser_wait_for", args{"text": "Signed in"})
	path := agent.OK("browser_storage", args{"area": "state"}, "1 IndexedDB database",
		`"auth", its records that hold a CryptoKey in the store "tokens" have an empty object in its place (1 in all)`,
		`a Blob in the store "users" have an empty object`, `a File in the store "files" are left out`).Match(` to (.*)`)
	const restored = "4 5 bigint 2 true true t449 [{},{}]"
	agent.OK("browser_session", args{"action": "start", "url": agent.Site.URL("/?me"), "storageState": path})
	agent.OK("browser_wait_for", args{"text": restored})
	endSession(agent)

	// Playwright loads the same file. Its own state of the same sign-in has the same records.
	chromium, err := launch.Find(os.Getenv("OFFSTAGE_BROWSER_PATH"))
	rig.Must(t, err)
	const script = `const { chromium } = require("@playwright/test");
		(async () => {
			const [executablePath, storageState, url, text] = process.argv.slice(1);
			const browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] });
			try {
				const page = await browser.newPage({ storageState });
				await page.goto(url);
				await page.getByText(text).waitFor();
				const fresh = await browser.newPage();
				await fresh.goto(url.split("?")[0]);
				await fresh.getByRole("button").click();
				await fresh.getByText("Signed in").waitFor();
				const recordsOf = (state) => state.origins[0].indexedDB[0].stores.filter(({ name }) => name !== "files").map(({ records }) => records);
				const own = JSON.parse(JSON.stringify(await fresh.context().storageState({ indexedDB: true })));
				require("node:assert").deepStrictEqual(recordsOf(require(storageState)), recordsOf(own));
			} finally {
				await browser.close();
			}
		})()`
	rig.Must(t, rig.Run(rig.Module(".."), "node", "--input-type=commonjs", "-e", script, chromium, path, agent.Site.URL("/?me"), restored))
}

func TestAClickThatMakesADatabaseWaitsForIt(t *testing.T) {
	agent := rig.Open(t, `<button onclick="indexedDB.open('shop' + ++count).onsuccess = () => out.textContent = 'Opened ' + count">Open</button>
		<p id="out"></p><script>count = 0</script>`)
	for i := 1; i <= 10; i++ {
		agent.Click("button", fmt.Sprint("Opened ", i))
	}
}
