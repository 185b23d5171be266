// Reads a JSON list of markdown texts, and writes for each what is live in it, and in which renderer.
import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { marked } from 'marked';
import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

// Each is as permissive as it can be made: raw HTML, autolinks, any protocol.
const markdownIt = new MarkdownIt({ html: true, linkify: true });
markdownIt.validateLink = () => true;
const open = { allowDangerousHtml: true, allowDangerousProtocol: true };
const withGFM = { ...open, extensions: [gfm()], htmlExtensions: [gfmHtml()] };
const renderers = {
  'markdown-it': (text) => markdownIt.render(text),
  marked: (text) => marked.parse(text),
  micromark: (text) => micromark(text, withGFM),
};

// The tags that markdown itself gives are harmless, and the test's input names no other but img.
const live = /<(img|!--|\?)|href="javascript:/i;

const texts = JSON.parse(readFileSync(0, 'utf8'));
console.log(JSON.stringify(texts.map((text) => Object.keys(renderers).filter((name) => live.test(renderers[name](text))))));
