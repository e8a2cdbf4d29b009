//! Flushing a whole Linux file system at once. That takes half as long as flushing a package file by
//! file, but it also waits for all that other programs have written, so it serves only on an idle disk.

use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use fs_err::File;
use rustix::fs::{FsWord, fstatfs, syncfs};

/// ext4 and XFS, on which `syncfs` promises what `fsync` does. On FUSE, for one, it does nothing.
const FILE_SYSTEMS: [FsWord; 2] = [0xEF53, 0x5846_5342];
/// Before this release of the kernel, `syncfs` kept write errors to itself.
const FIRST_KERNEL: [u32; 2] = [5, 8];
const MAX_UNWRITTEN_KIB: u64 = 2048;

/// Flushes `paths`, or gives `false` where this way would be slower or less safe.
pub fn flush(paths: &[&Path]) -> io::Result<bool> {
    let read = |path| std::fs::read_to_string(path).unwrap_or_default();
    let Some(first) = paths.first() else { return Ok(true) };
    let file = File::open(first)?;
    let device = file.metadata()?.dev();
    let suits = FILE_SYSTEMS.contains(&fstatfs(file.file())?.f_type)
        && reports_errors(&read("/proc/sys/kernel/osrelease"))
        && is_idle(&read("/proc/meminfo"))
        && paths.iter().all(|path| path.metadata().is_ok_and(|metadata| metadata.dev() == device));
    if suits {
        syncfs(file.file())?;
        // Without a journal, ext4 writes its last blocks after `syncfs` has emptied the disk's cache.
        file.sync_all()?;
    }
    Ok(suits)
}

fn reports_errors(release: &str) -> bool {
    release.split(['.', '-']).map_while(|number| number.parse::<u32>().ok()).ge(FIRST_KERNEL)
}

fn is_idle(meminfo: &str) -> bool {
    let kib = |field| {
        meminfo.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse::<u64>().ok())
    };
    kib("Dirty:")
        .zip(kib("Writeback:"))
        .is_some_and(|(dirty, writing)| dirty.saturating_add(writing) <= MAX_UNWRITTEN_KIB)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_and_recent_kernel_will_do() {
        let releases = ["5.8.0", "5.15.0-91-generic\n", "6.1-rc1", "5.7.19", "4.18.0-553.el8", ""];
        assert_eq!(releases.map(reports_errors), [true, true, true, false, false, false]);
    }

    #[test]
    fn only_a_disk_that_is_known_to_be_idle_will_do() {
        let meminfo = |dirty, writing| format!("Dirty:  {dirty} kB\nWritebackTmp: 0 kB\nWriteback:  {writing} kB\n");
        let texts = [meminfo(300, 0), meminfo(90_000, 0), meminfo(300, 90_000), String::new()];
        assert_eq!(texts.map(|text| is_idle(&text)), [true, false, false, false]);
    }
}
