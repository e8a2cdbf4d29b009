//! Installing, updating and uninstalling, in three steps.
//!
//! [`survey`] reads a project into plain data. [`plan`] is a pure function from that and a
//! [`Request`] to a list of changes, or a refusal. [`apply`] is the only code that writes.

mod apply;
pub mod bundle;
pub mod checkup;
mod diagnostic;
mod error;
mod fingerprint;
mod gitignore;
pub mod host;
mod notice;
pub mod options;
pub mod paths;
pub mod plan;
mod project;
mod receipt;
pub mod recursive;
mod request;
mod scratch;
pub mod status;
pub mod survey;
pub mod withdrawal;

pub use diagnostic::{Diagnostic, Place, Severity, shell_word};
pub use error::Error;
pub use notice::Notice;
pub use project::{Project, Scope};
pub use request::{Amendment, Goal, Request, SettingEdit, Upstream};

use plan::Plan;
use survey::Survey;

/// The name of the binary, the plugin and the npm package that it replaces.
pub const NAME: &str = "opencode-toolkit";

/// Surveys the project for `request`, and applies the plan that `planner` makes, unless it is a dry
/// run. Calls `on_wait` if another run has to finish first.
pub fn run<T>(
    project: &Project,
    request: &Request,
    on_wait: &dyn Fn(),
    planner: impl FnOnce(&Survey) -> Result<(Plan, T), Error>,
) -> Result<(Plan, T), Error> {
    let _lock = (!request.dry_run).then(|| apply::Lock::acquire(project, request, on_wait)).transpose()?;
    let (mut plan, rest) = planner(&Survey::take(project, request))?;
    plan.notices.extend(gitignore::notices(project, &plan));
    if !request.dry_run {
        let undeleted = apply::apply(&plan)?;
        plan.notices.extend(undeleted.into_iter().map(Notice::Leftover));
    }
    plan.forget_package_contents();
    Ok((plan, rest))
}
