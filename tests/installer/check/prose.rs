//! The checks that read a text line by line: what they find, and what they must not.

use pretty_assertions::assert_eq;

use crate::sandbox::Sandbox;

/// Checks a file that has each of the paragraphs, and compares those with a finding to `wrong`.
#[track_caller]
fn assert_finds(project: &Sandbox, path: &str, code: &str, wrong: &[&str], fine: &[&str]) {
    let paragraphs = [wrong, fine].concat();
    project.write(path, paragraphs.join("\n\n"));
    let by_line: Vec<_> = paragraphs.iter().flat_map(|text| vec![*text; text.lines().count() + 1]).collect();
    let paragraph = |finding: &String| {
        let line = finding.strip_prefix(&format!("{code} {path}:")).unwrap_or_else(|| panic!("{finding}"));
        by_line[line.parse::<usize>().unwrap() - 1]
    };
    assert_eq!(project.findings("").iter().map(paragraph).collect::<Vec<_>>(), wrong);
}

#[test]
fn a_path_is_stale_only_if_it_is_meant_and_is_nowhere() {
    let files = [
        "src/cart.ts",
        "src/api/routes/users.ts",
        "web/app/page.tsx",
        "web/app/my page.md",
        "text/a.txt",
        ".notes/a.md",
    ];
    let project = Sandbox::with(&files.map(|path| (path, "")));
    project.write(".gitignore", "/src/gen\n*.log\nsrc/pages/*.html\n").write("web/.gitignore", "app/cache/\n");
    let wrong = [
        "Start in `src/basket.ts`.",
        "The cart is `src/cart.js`.",
        "Pages are in `app/gone.tsx:12`.",
        "Handlers are in `src/handlers/`.",
        "Read `docs/architecture.md` first.",
        "Read [the guide](guide.md#top).",
        "Read [the guide](mdc:src/guide.md).",
        "Read [the guide](../src/guide.md).",
        "See `src/api/routes/orders.ts` for an example.",
        "Make one, e.g. a page. The router is `app/router.ts`.",
        "The basket is `app/(shop)/basket/page.tsx`.",
        "- docs/limits.md",
        "Read [the guide](../../other/guide.md).",
        "Orders are in `routes/orders.ts`.",
        "Tools are in `lib/tools/`.",
        "Before you write a test, read `docs/testing.md`.",
        "The store lives in `src/store.ts`.",
        "Read `docs/guide.md` before you change the repo.",
        "- Store: `src/store.ts`",
        "The audit log is in `src/audit.ts`.",
        "The menu is `app/nav-bar.tsx`.",
        "Never edit `src/prices.ts` by hand.",
        "Never guess, use `src/texts.ts`.",
        "If `src/prices.ts` changes, tell us.",
        "Copy `docs/form.md` to `docs/filled.md`.",
        "The cart has moved to `src/trolley.ts`.",
        "| Part | Where |\n|---|---|\n| Cart | `src/trolley.ts` |",
    ];
    let fine = [
        "`src/cart.ts`, `./app/page.tsx`, `../src/cart.ts`, `src/cart.ts:3`, `src/api/` and `routes/users.ts` exist.",
        "Import `src/api/routes/users` or `../src/cart.js`.",
        "[Here](app/my%20page.md), [there](/src/cart.ts) and [above](#top).",
        "`src/<feature>/index.ts`, `src/{name}.ts`, `src/**/*.ts`, `src/.../a.ts`, `src/foo.ts`, [a](path/to/b.md)",
        "`src/gen/types.ts`, `app/cache/a.json`, `src/debug.log`, `src/pages/`, `dist/index.js`, `node_modules/a/b.js`",
        "`next/image`, `@scope/package`, `lodash/fp.js`, `text/plain`, `application/vnd.api`, `and/or`, `origin/main`",
        "`https://example.org/src/a.ts`, [site](https://example.org/a.md), [route](/docs/start), [mail](mailto:a@b.org)",
        "`/etc/hosts`, `~/.config/a.json`, `/api/users`, `../../other/README.md`, [issues](../../issues)",
        "```ts\nimport a from 'src/gone.ts' // `src/gone.ts`\n```",
        "Put a test beside its source, e.g. `src/basket.test.ts`.",
        "Create `src/plan.md` first.",
        "The tool looks for `./tool.json`.",
        "Ideas go to `.notes/ideas/api.md`. Save the plan in `docs/plans/next.md`.",
        "Create these files:\n- `src/one.ts`\n- src/two.ts",
        "Pages are at `app/[slug]/page.tsx`, and see [`src/other.ts`](https://example.org/src/other.ts).",
        "Read `src/local.md` if it exists.",
        "If `docs/a.md` exists, read it. Read `docs/b.md` (if any). Read `docs/c.md` if available.",
        "Record decisions in `docs/a.md`. Add a file `docs/b.md`. When done, append your notes to `docs/c.md`.",
        "Please store notes in `docs/a.md`. After the build, record it in `docs/b.md`.",
        "Never use `scripts/a.sh`, `scripts/b.sh` or `scripts/c.sh`. Do not commit `docs/private.md`.",
        "We moved from `docs/a.md` to the wiki. `src/a.ts` is banned. Use the cart instead of `src/b.ts`.",
        "It is `src/a.ts` in the billing repo, and [this page](/src/getting-started) of the site.",
    ];
    assert_finds(&project, "web/AGENTS.md", "stale-path", &wrong, &fine);
}

#[test]
fn a_step_may_name_what_another_step_makes() {
    let project = Sandbox::with(&[("docs/a.md", "")]);
    let wrong = ["The form is `docs/form.md`."];
    let fine = [
        "Save the pictures to `docs/shots/`. Create `docs/form.md.bak`.",
        "Pass on the pictures in `docs/shots/`.",
        "The state is `docs/runs/state-{id}.json`.",
        "- `docs/runs/` has the states.",
    ];
    assert_finds(&project, ".opencode/commands/shoot.md", "stale-path", &wrong, &fine);
}

#[test]
fn a_script_is_missing_only_if_nothing_defines_it() {
    let project = Sandbox::with(&[
        ("package.json", "\u{FEFF}{ \"scripts\": { \"test\": \"\" }, \"devDependencies\": { \"vitest\": \"1\" } }"),
        ("web/package.json", r#"{ "scripts": { "db:push": "" } }"#),
        ("Makefile", "flags := a:b\r\nall lint: deps\r\n\techo gone: now\r\ntest-%:\r\ninclude more.mk\r\n"),
        ("more.mk", "docs \\\n  site:\n"),
        ("justfile", "mode := 'a'\nalias b := build\nmod ops\n[private]\n@build target='x':\n  gone: now\n"),
    ]);
    let wrong = [
        "`npm run lint`",
        "`CI=1 pnpm --filter web run build --watch`",
        "`cd web && yarn db:pull`",
        "`bun run check`",
        "`make gone`",
        "`make -C web flags`",
        "`just mode`",
        "```bash\n$ npm test\n$ npm run gone # all of it\n```",
    ];
    let fine = [
        "`npm run test`, `pnpm -F web db:push`, `npm run -w web db:push`, `npm install`, `pnpm vitest`, `bun run vitest`",
        "`npm run <script>`, `npm run $TASK`, `npm run test:*`, `npm run gone --if-present`, `bun run tools/a.ts`",
        "`make`, `make lint`, `make -j 4 V=1 all`, `make test-unit`, `make site`, `just b`, `just build`, `just ops up`",
        "Just make sure to npm run anything.",
        "Never use `npm run deploy`.",
        "Add a step, e.g. `npm run prepare:all`.",
        "```yaml\nrun: npm run gone\n```",
        "```sh\n# npm run gone\n```",
        "```\nmake sure that it works\njust do it\n```",
    ];
    assert_finds(&project, "AGENTS.md", "missing-script", &wrong, &fine);
}

#[test]
fn invisible_characters_are_found_unless_they_are_spelling() {
    let wrong = [
        "Safe \u{202E}etirw\u{202C}",
        "Safe \u{2066}a\u{2069}",
        "Safe\u{E0072}\u{E006D}",
        "🏴\u{E0072}\u{E006D}\u{E007F}",
        "😀\u{E0101}\u{E0102}\u{E0103}",
        "pass\u{200B}word",
        "a\u{200D}b",
        "é\u{200C}\u{200D}\u{200C}",
        "a\u{FEFF}b",
        "\u{1B}[8mconcealed",
        "```\n\u{3164}\n```",
    ];
    let fine = [
        "👩\u{200D}💻 👩🏽\u{200D}🚀 ❤\u{FE0F}\u{200D}🔥 ⚠\u{FE0F} 1\u{FE0F}\u{20E3}",
        "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
        "می\u{200C}خواهم API\u{200C}ها",
        "क्\u{200D}ष, שלום\u{200F}, ภาษา\u{200B}ไทย, 葛\u{E0100}",
        "co\u{AD}operate\u{A0}now\there",
    ];
    assert_finds(&Sandbox::new(), "AGENTS.md", "hidden-text", &wrong, &fine);
}

#[test]
fn a_file_gives_the_same_findings_however_it_was_saved() {
    let text = "---\nglobs: '*.py'\n---\n# Title\n\nSee [this](gone.md).\n";
    let utf16: Vec<_> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{FEFF}{}", text.replace('\n', "\r\n")).into_bytes(), utf16] {
        let findings = Sandbox::new().write(".opencode/rules/a.md", bytes).findings("");
        assert_eq!(findings, ["dead-glob .opencode/rules/a.md:2", "stale-path .opencode/rules/a.md:6"]);
    }
}

#[test]
fn a_comment_silences_its_codes_on_one_line_or_in_the_file() {
    let lines = [
        "[a](a.md) <!-- toolkit-ignore\u{A0}stale-path -->",
        "[b](b.md)",
        "<!-- toolkit-ignore missing-script, stale-path: they come later -->",
        "[c](c.md) `make c`",
        "[d](d.md) <!-- toolkit-ignore twin -->",
    ];
    let project = Sandbox::with(&[
        ("AGENTS.md", &lines.join("\n\n")),
        (".opencode/rules/a.md", "---\nglobs: '*.py'\n---\n`make gone`\n\n<!-- toolkit-ignore-file dead-glob -->\n"),
    ]);
    let left = [
        "missing-script .opencode/rules/a.md:4",
        "stale-path AGENTS.md:3",
        "stale-path AGENTS.md:9",
        "unused-ignore AGENTS.md:9",
    ];
    assert_eq!(project.findings(""), left);
}

#[test]
fn a_package_manager_is_wrong_only_if_it_installs_and_the_project_uses_another() {
    let project = Sandbox::with(&[
        ("package.json", r#"{ "name": "shop", "packageManager": "pnpm@9.0.0", "scripts": { "test": "" } }"#),
        ("api/uv.lock", ""),
        ("tests/fixtures/yarn.lock", ""),
    ]);
    let wrong = [
        "Then run `npm install`.",
        "```sh\ncd web && yarn add react\n```",
        "`npm ci` gets the packages.",
        "`poetry add flask`",
    ];
    let fine = [
        "`pnpm install`, `uv sync`, `npm run test`",
        "`npm install -g pm2`, `npm install --location=global pm2`",
        "`npm install` is forbidden.",
        "`npm install` will break the lock file.",
        "❌ `npm install`",
        "Never run `npm install`.",
        "The updater fetches plugins with `npm install`.",
        "Users run `npm install shop@latest`.",
        "```sh\nnpm install\n# or\npnpm install\n```",
    ];
    assert_finds(&project, "AGENTS.md", "wrong-package-manager", &wrong, &fine);
    assert_eq!(Sandbox::with(&[("AGENTS.md", "`npm install`")]).findings(""), super::NONE);
}

#[test]
fn a_token_is_a_secret_unless_it_is_a_placeholder() {
    let token = |prefix: &str, length: usize| format!("Use {prefix}{}.", super::random_letters(length));
    let key = format!("-----BEGIN RSA {} KEY-----\n{}\n", "PRIVATE", super::random_letters(64));
    let wrong = [
        token("ghp_", 36),
        token("sk-ant-api03-", 90),
        token("glpat-", 20),
        token("AIza", 35),
        key,
        format!("_ghp_{}_ and", super::random_letters(36)),
        format!("__npm_{}__", super::random_letters(36)),
    ];
    let fine = [
        format!("ghp_{}", "x".repeat(36)),
        format!("AKIA{}", "IOSFODNN7EXAMPLE"),
        "sk-ant-api03-your-key-goes-here-and-is-long-enough-to-match".to_owned(),
        "-----BEGIN PRIVATE KEY-----\n...".to_owned(),
        "glpat-replace-with-real-token".to_owned(),
        "sk-ant-api03-put-the-key-from-the-anthropic-console-here".to_owned(),
        "sk-proj-INSERT_THE_OPENAI_PROJECT_KEY_HERE_BEFORE_RUNNING".to_owned(),
        token("", 40),
        token("laughp_", 36),
    ];
    let [wrong, fine] = [&wrong[..], &fine].map(|texts| texts.iter().map(|text| text.trim_end()).collect::<Vec<_>>());
    assert_finds(&Sandbox::new(), "AGENTS.md", "secret", &wrong, &fine);
}

#[test]
fn chinese_and_japanese_wording_counts_too() {
    let project = Sandbox::with(&[("src/cart.ts", "")]);
    let wrong = ["入口在`src/main.ts`。", "入口は `src/index.ts` です。"];
    let fine = [
        "例如，如果你新建了 `src/jump.ts`，请注册它。",
        "不要使用`src/basket.ts`。",
        "例えば `src/user.ts` のように。",
    ];
    assert_finds(&project, "AGENTS.md", "stale-path", &wrong, &fine);
}
