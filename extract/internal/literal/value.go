package literal

// Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota // also anything that would have to be computed
	Bool
	Number
	String
	List
	Object // also a block of statements, whose fields are the names that it assigns to
	name   // a variable, until a call binds it
)

// Value is a node in the tree of a page's data.
type Value struct {
	Kind  Kind
	Key   string   // under which its object holds it
	Text  string   // a string, decoded; a number or a boolean as written; the string that a container was packed in
	Items []*Value // of a list or an object, in order
}

// IsContainer reports whether v is a list or an object.
func (v *Value) IsContainer() bool { return v.Kind == List || v.Kind == Object }

// Field returns the first item under a key, or nil. v may be nil.
func (v *Value) Field(key string) *Value {
	if v == nil {
		return nil
	}
	for _, item := range v.Items {
		if item.Key == key {
			return item
		}
	}
	return nil
}

// TextOf returns the text of a field that is a string, a number or a boolean, or else "".
func (v *Value) TextOf(key string) string {
	field := v.Field(key)
	if field == nil || field.IsContainer() || field.Kind == name {
		return ""
	}
	return field.Text
}

// become gives a container the items of another.
func (v *Value) become(other *Value) {
	v.Kind = other.Kind
	v.Items = other.Items
}
