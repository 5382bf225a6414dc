package page

import (
	"os"
	"path/filepath"
	"testing"

	"offstage/e2e/rig"
)

func writeAlbum(t *testing.T, agent *rig.Agent) {
	for name, text := range map[string]string{"album/a.txt": "A", "album/sub/b.txt": "B", "album/.env": "kept back", "album/.git/config": "too"} {
		path := filepath.Join(agent.Dir, name)
		rig.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		rig.Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
}

func TestFoldersReachEveryWayOfReadingFiles(t *testing.T) {
	agent := rig.Open(t, `<form><input id="folder" name="f" type="file" webkitdirectory><input id="loose" type="file" multiple></form>
		<p id="entries" ondragover="return false" ondrop="dropped(event, (item) => walkEntry(item.webkitGetAsEntry()))">Entries</p>
		<p id="handles" ondragover="return false" ondrop="dropped(event, (item) => item.getAsFileSystemHandle().then(walkHandle))">Handles</p>
		<button onclick="read = showOpenFilePicker().then(([handle]) => walkHandle(handle))">Open</button>
		<button onclick="read = showDirectoryPicker().then(walkHandle)">Browse</button>
		<script>
			function dropped(event, walk) {
				event.preventDefault();
				window.read = Promise.all([...event.dataTransfer.items].map(walk)).then((all) => all.flat());
			}
			async function walkEntry(entry) {
				if (entry.isFile) return [entry.fullPath + "=" + await (await new Promise((done) => entry.file(done))).text()];
				const [reader, found] = [entry.createReader(), []];
				for (let some; (some = await new Promise((done) => reader.readEntries(done))).length; ) {
					for (const child of some) found.push(...await walkEntry(child));
				}
				return found;
			}
			async function walkHandle(handle, above = "") {
				const path = above + "/" + handle.name;
				if (handle instanceof FileSystemFileHandle) return [path + "=" + await (await handle.getFile()).text()];
				const found = [];
				for await (const child of handle.values()) found.push(...await walkHandle(child, path));
				return found;
			}
		</script>`)
	writeAlbum(t, agent)
	upload := func(target string, paths ...string) args { return args{"target": target, "paths": paths} }

	agent.Fails("browser_upload_file", upload("#folder", "album/a.txt"), "BAD_ARGS", "takes one folder")
	agent.Fails("browser_upload_file", upload("#loose", "album"), "BAD_ARGS", "takes files, not a folder")
	agent.OK("browser_upload_file", upload("#folder", "album/"), `the folder "album" (2 files)`)
	agent.Page.Has("[...folder.files].map((file) => [file.name, file.webkitRelativePath])",
		[][]string{{"a.txt", "album/a.txt"}, {"b.txt", "album/sub/b.txt"}})
	agent.Page.Until(`(await new Response(new FormData(folder.form)).text()).includes('filename="album/sub/b.txt"')`)

	for _, zone := range []string{"#entries", "#handles"} {
		agent.Page.Eval("read = null")
		agent.OK("browser_upload_file", upload(zone, "album", "album/a.txt"), "Dropped")
		agent.Page.Until(`String(await read) === "/album/a.txt=A,/album/sub/b.txt=B,/a.txt=A"`)
	}
	agent.OK("browser_upload_file", upload("text=Open", "album/sub/b.txt"))
	agent.Page.Until(`String(await read) === "/b.txt=B"`)
	agent.Click("text=Browse", "asked for a file")
	agent.OK("browser_upload_file", args{"paths": []string{"album"}})
	agent.Page.Until(`String(await read) === "/album/a.txt=A,/album/sub/b.txt=B"`)
	agent.NeverAttached()
}
