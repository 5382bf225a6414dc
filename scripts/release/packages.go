package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strings"

	"offstage"
	"offstage/internal/lenient"
)

const (
	npmName     = "offstage-mcp"
	description = "Lets an AI agent work in background tabs of your own, signed-in browser while you keep using it."
)

type object = map[string]any

// registryName is the server's in the MCP registry, whose first part its publisher must own.
func registryName() string {
	return cmp.Or(os.Getenv("OFFSTAGE_REGISTRY_NAME"), "dev.offstage/offstage")
}

// build is the binary for one target, such as linux/amd64.
type build struct {
	target  string
	program []byte
}

func (b build) isWindows() bool { return strings.HasPrefix(b.target, "windows/") }

func (b build) fileName() string {
	if b.isWindows() {
		return binary + ".exe"
	}
	return binary
}

// inNode gives a target as Node names it, as do npm and Claude Desktop.
func inNode(target string) (platform, processor string) {
	platform, processor, _ = strings.Cut(strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(target), "/")
	return platform, processor
}

func platformPackageName(target string) string {
	platform, processor := inNode(target)
	return npmName + "-" + platform + "-" + processor
}

func encode(value any) []byte {
	text, _ := lenient.Marshal(value, lenient.Indented) // These hold only what JSON has.
	return append(text, '\n')
}

// platformPackage holds one binary. npm installs only the one whose os and cpu are this machine's.
func (b build) platformPackage(legal contents) contents {
	platform, processor := inNode(b.target)
	all := maps.Clone(legal)
	all[b.fileName()] = b.program
	all["package.json"] = encode(object{
		"name": platformPackageName(b.target), "version": offstage.Version, "license": "MIT", "preferUnplugged": true,
		"description": fmt.Sprintf("The binary of %s for %s on %s.", npmName, platform, processor), "os": []string{platform}, "cpu": []string{processor},
	})
	return all
}

// mainPackage has no install script, and downloads nothing.
func mainPackage(targets []string) (contents, error) {
	launcher, err := output(exec.Command("extension/node_modules/.bin/esbuild", "packaging/launcher.ts", "--target=node18"))
	if err != nil {
		return nil, err
	}
	optional := map[string]string{}
	for _, target := range targets {
		optional[platformPackageName(target)] = offstage.Version
	}
	all := contents{launcherPath: []byte(launcher + "\n"), "package.json": encode(object{
		"name": npmName, "version": offstage.Version, "description": description, "license": "MIT", "type": "module", "mcpName": registryName(),
		"keywords": []string{"mcp", "browser", "chrome", "agent"}, "engines": object{"node": ">=18"},
		"bin": object{binary: launcherPath}, "types": "docs/offstage.d.ts", "optionalDependencies": optional,
	})}
	if all["README.md"], err = os.ReadFile("packaging/npm-readme.md"); err != nil {
		return nil, err
	}
	return all, all.add(os.DirFS("."), "LICENSE", "docs")
}

// bundle is for Claude Desktop. https://github.com/modelcontextprotocol/mcpb/blob/main/MANIFEST.md
func (b build) bundle(legal contents, icon []byte) contents {
	platform, _ := inNode(b.target)
	all := maps.Clone(legal)
	all["server/"+b.fileName()], all["icon.png"] = b.program, icon
	all["manifest.json"] = encode(object{
		"manifest_version": "0.3", "name": binary, "display_name": "Offstage", "version": offstage.Version, "description": description,
		"long_description": "It works in a private browser until its extension is in yours. For that, run `npx offstage-mcp install` once.",
		"author":           object{"name": "The Offstage authors"}, "license": "MIT", "icon": "icon.png", "tools_generated": true,
		"compatibility": object{"platforms": []string{platform}},
		"server": object{"type": "binary", "entry_point": "server/" + b.fileName(), "mcp_config": object{
			"command": "${__dirname}/server/" + b.fileName(), "args": []string{}, "env": object{"OFFSTAGE_PROJECT_DIR": "${user_config.project_dir}"},
		}},
		"user_config": object{"project_dir": object{
			"type": "directory", "title": "Project folder", "required": false, "default": "${HOME}",
			"description": "Screenshots and reports go to .offstage in this folder, and files in it can be uploaded, unless it is your home folder.",
		}},
	})
	return all
}

// registryEntry is server.json, for the MCP registry.
func registryEntry() []byte {
	return encode(object{
		"$schema": "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		"name":    registryName(), "title": "Offstage", "description": description, "version": offstage.Version,
		"packages": []object{{"registryType": "npm", "identifier": npmName, "version": offstage.Version, "transport": object{"type": "stdio"}}},
	})
}

// forTheStore drops the key, which the Web Store refuses. It gives the extension another id.
func forTheStore(extension contents) (contents, error) {
	var manifest object
	if err := lenient.Unmarshal(extension["manifest.json"], &manifest); err != nil {
		return nil, err
	}
	delete(manifest, "key")
	all := maps.Clone(extension)
	all["manifest.json"] = encode(manifest)
	return all, nil
}
