// Converts corpus pages with defuddle, for the benchmarks to compare against.
//
//   node convert.mjs CORPUS LIKE OUT [--replies]
//
// LIKE is a folder of saved results, and names the pages. OUT gets defuddle's, in the same form.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Defuddle } from 'defuddle/node';
import { parseHTML } from 'linkedom';

const [corpus, like, out, replies] = process.argv.slice(2);
const options = { markdown: true, removeImages: true, useAsync: false, includeReplies: replies ? true : 'extractors' };

const readJSON = (path) => JSON.parse(readFileSync(path, 'utf8'));

// defuddle takes text, so the declared encoding is applied for it.
function decode(bytes, contentType) {
  const declared = /charset=["']?([\w-]+)/i.exec(`${contentType} ${bytes.toString('latin1', 0, 8192)}`);
  try {
    return new TextDecoder(declared?.[1]).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

async function convert(set, id) {
  const labels = readJSON(join(corpus, set, 'ground-truth', `${id}.json`));
  const bytes = gunzipSync(readFileSync(join(corpus, set, 'html', `${id}.html.gz`)));
  try {
    const { document } = parseHTML(decode(bytes, labels.content_type));
    const { title, site, author, published, description, content } = await Defuddle(document, labels.url, options);
    return { title, site, author, description, date: published.slice(0, 10), markdown: content, notes: [] };
  } catch (error) {
    console.error(`${set}/${id}: ${error.message}`);
    return { markdown: '', notes: [] };
  }
}

mkdirSync(out, { recursive: true });
for (const file of readdirSync(like)) {
  const results = {};
  for (const id of Object.keys(readJSON(join(like, file)))) {
    results[id] = await convert(basename(file, '.json'), id);
  }
  writeFileSync(join(out, file), JSON.stringify(results));
}
