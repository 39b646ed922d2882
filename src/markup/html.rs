//! The templates behind every HTML page. Whatever a page interpolates is escaped.

use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

use crate::error::{Error, ErrorKind, Result};

/// Renders a self-contained page. `template` may begin with `{% extends "base.html" %}` and fill the
/// blocks `title`, `style`, `body` and `script`; the frame brings `base.css`.
pub fn render(template: &str, context: impl Serialize) -> Result<String> {
    fill(template, context)
        .map_err(|cause| Error::caused_by(ErrorKind::Internal, "cannot render the page", cause))
}

fn fill(template: &str, context: impl Serialize) -> Result<String, minijinja::Error> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_trim_blocks(true);
    environment.set_lstrip_blocks(true);
    environment.add_template("base.css", include_str!("base.css"))?;
    environment.add_template("base.html", include_str!("base.html"))?;
    environment.render_str(template, context)
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text_in_markup_and_in_scripts() {
        let template = r#"{% extends "base.html" %}{% block body %}{{ text }}{% endblock %}
            {% block script %}const text = {{ text|tojson }};{% endblock %}"#;
        let page = super::render(template, minijinja::context! { text => "</script><b>" }).unwrap();
        assert!(page.contains("&lt;b&gt;") && page.contains("prefers-color-scheme"));
        assert!(!page.contains("<b>"));
    }
}
