package fence

// files is the policy on files, in real paths, as both systems enforce it.
type files struct {
	// layers, unless empty, say all that is writable. An inner one comes after
	// the outer one that it makes an exception to.
	layers []layer
	// pinned cannot be renamed or removed, or another could take its place.
	pinned []string
	hidden []string
	// absent would be read-only, if there were anything to make so.
	absent []string
}

type layer struct {
	path     string
	writable bool
}
