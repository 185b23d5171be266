//go:build linux || darwin

package fence

import (
	"maps"
	"slices"
	"strings"
)

// gitConfig holds the values of each key, in order. A key is "section.name" or
// "section.subsection.name", with the section and the name in lower case.
type gitConfig map[string][]string

// unreadable is the key of a file that could not be read to its end. It counts
// as one that runs commands.
const unreadable = "(unreadable)"

func readGitConfig(path string) gitConfig { return parseGitConfig(readSmallFile(path)) }

// parseGitConfig follows git's grammar, in which a key may share a line with its
// header and a value may span lines. Running git would obey the file instead.
func parseGitConfig(text string) gitConfig {
	config, section := gitConfig{}, ""
	// git cuts a key short at a NUL.
	valid := len(text) <= maxSettingsBytes && !strings.Contains(text, "\x00")
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n") + "\n"
	for valid && text != "" {
		switch text[0] {
		case ' ', '\t', '\r', '\n':
			text = text[1:]
		case '#', ';':
			_, text, _ = strings.Cut(text, "\n")
		case '[':
			section, text, valid = cutGitHeader(text[1:])
		default:
			var name, value string
			name, text = cutGitName(text, "")
			value, text, valid = cutGitValue(strings.TrimLeft(text, " \t"))
			valid = valid && name != ""
			config[section+"."+name] = append(config[section+"."+name], value)
		}
	}
	if !valid {
		config[unreadable] = []string{text}
	}
	return config
}

func cutGitName(text, alsoAllowed string) (name, rest string) {
	rest = strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"+alsoAllowed)
	return strings.ToLower(text[:len(text)-len(rest)]), rest
}

func cutGitHeader(text string) (section, rest string, valid bool) {
	section, text = cutGitName(text, ".")
	text, quoted := strings.CutPrefix(strings.TrimLeft(text, " \t\r"), `"`)
	if !quoted {
		rest, valid = strings.CutPrefix(text, "]")
		return section, rest, valid
	}
	var subsection []byte
	for i := 0; i+1 < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '"':
			return section + "." + string(subsection), text[i+2:], text[i+1] == ']'
		case '\\':
			i++
		}
		subsection = append(subsection, text[i])
	}
	return "", text, false
}

// cutGitValue reads from the "=" on. text ends in a line break.
func cutGitValue(text string) (value, rest string, valid bool) {
	text, assigned := strings.CutPrefix(text, "=")
	if !assigned {
		return "true", text, strings.HasPrefix(text, "\n")
	}
	var read []byte
	length, quoted := 0, false // length leaves out the space at the end
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n', !quoted && (c == '#' || c == ';'):
			return string(read[:length]), text[i:], !quoted
		case !quoted && (c == ' ' || c == '\t' || c == '\r'):
			if len(read) > 0 {
				read = append(read, c)
			}
			continue
		case c == '"':
			quoted = !quoted
		case c != '\\':
			read = append(read, c)
		case text[i+1] == '\n':
			i++
		default:
			i++
			escape := strings.IndexByte(`ntb\"`, text[i])
			if escape < 0 {
				return "", text, false
			}
			read = append(read, "\n\t\b\\\""[escape])
		}
		length = len(read)
	}
	return string(read[:length]), "", !quoted
}

// matching returns the values of "section.name", in any subsection or none.
func (c gitConfig) matching(wantSection, wantName string) (values []string) {
	for _, key := range slices.Sorted(maps.Keys(c)) {
		if section, name := splitGitKey(key); section == wantSection && name == wantName {
			values = append(values, c[key]...)
		}
	}
	return values
}

// changedFrom returns the keys that were added, removed or given other values.
func (c gitConfig) changedFrom(old gitConfig) []string {
	all := maps.Clone(old)
	maps.Copy(all, c)
	unchanged := func(key string) bool { return key != unreadable && slices.Equal(c[key], old[key]) }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), unchanged)
}

func splitGitKey(key string) (section, name string) {
	section, _, _ = strings.Cut(key, ".")
	return section, key[strings.LastIndex(key, ".")+1:]
}

// mayRunCommands reports whether git could take a program, or more settings, from
// key. It goes by git's habits of naming, and so errs towards yes.
func mayRunCommands(key string) bool {
	section, name := splitGitKey(key)
	sections := []string{
		unreadable, "alias", "extensions", "filter", "hook", "imap", "include", "includeif", "instaweb", "pager",
		"protocol", "sendemail", "trace2", // the last appends to any file
	}
	words := []string{
		"askpass", "bare", "browser", "cmd", "command", "driver", "editor", "external", "filter", "fsmonitor",
		"gitproxy", "helper", "hook", "pager", "path", "program", "receivepack", "templatedir", "textconv", "tool",
		"uploadpack", "vcs", "viewer", "worktree",
	}
	named := slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	return named || slices.Contains(sections, section) || section == "submodule" && name == "update"
}

// isOrdinary reports whether key is one that init, clone and daily work leave behind.
func isOrdinary(key string) bool {
	section, name := splitGitKey(key)
	return section == "user" || section == "branch" || slices.Contains([]string{
		"core.repositoryformatversion", "core.filemode", "core.bare", "core.logallrefupdates", "core.ignorecase",
		"core.precomposeunicode", "core.symlinks", "core.autocrlf", "extensions.objectformat", "extensions.refstorage",
		"remote.url", "remote.fetch", "remote.mirror", "remote.tagopt", "remote.promisor", "remote.partialclonefilter",
		"submodule.url", "submodule.active",
	}, section+"."+name)
}
