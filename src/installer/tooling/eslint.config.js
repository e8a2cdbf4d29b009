// These files are installed, so a project's own lint rules do not apply to them.
export default [{}];
