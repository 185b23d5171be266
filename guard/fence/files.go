package fence

// files is the policy on files, in real paths, as both systems enforce it.
type files struct {
	// layers, unless empty, say all that is writable. They are sorted, so an inner
	// one comes after the outer one that it makes an exception to.
	layers []layer
	// pinned cannot be renamed or removed, or another could take its place.
	pinned []string
	hidden []string
	// hiddenLinks are the symbolic links by which hidden paths were named.
	hiddenLinks []string
	// absent would be read-only, if there were anything to make so.
	absent []string
	// sockets are the host's unix sockets that the tree may connect to.
	sockets []string
	// gitFolders are the protected repositories, and gitConfigs git's settings.
	gitFolders, gitConfigs []string
	// lastMinute are like absent, in a written folder that holds nothing yet. A
	// clone is to fill it undisturbed, so they are looked for only at exit.
	lastMinute []newSetting
	// listings spare the search at exit the folders that have not changed.
	listings map[string]listing
}

type listing struct {
	inode      uint64
	changed    int64
	subfolders []string
}

type newSetting struct{ top, path string }

type layer struct {
	path     string
	writable bool
}
