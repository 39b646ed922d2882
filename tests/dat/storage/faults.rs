//! A store that is slow, busy or broken.

use std::collections::HashSet;
use std::fs;
use std::io::{Read, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use delta_dat::internals::{Reaction, StoreFault, StoreMethod};

use super::mock::{Mock, forward, reply};
use super::{SMALL, STORE_KEYS, Served, User, VARIED, assert_hides, file_ending_with};
use crate::support::Ran;
use crate::validate::{built, files_under};

fn strike(fault: Option<StoreFault>) -> Reaction {
    Reaction { fault, has_changed_folder: false }
}

fn validate_through(front: &Mock, timeout: &str) -> Ran {
    let settings =
        [("AWS_ENDPOINT_URL", &*front.url()), ("AWS_TIMEOUT", timeout), STORE_KEYS[0], STORE_KEYS[1]];
    User::new().validate("s3://dat/t", &settings)
}

fn is_for_data(head: &str) -> bool {
    head.lines().next().unwrap().contains(".parquet")
}

#[test]
fn every_other_request_for_each_file_may_fail() {
    let table = built(VARIED);
    for fault in [StoreFault::Fail, StoreFault::Throttle, StoreFault::LoseReply, StoreFault::Cut] {
        let served = Served::new(&table.root);
        let mut struck = HashSet::new();
        served.interfere(move |request| {
            let was_struck = struck.remove(&request.keys);
            strike((!was_struck && struck.insert(request.keys.clone())).then_some(fault))
        });
        served.validate(&User::new()).exits(0);
        let requests = served.mount.take_requests();
        let struck: HashSet<_> = requests
            .iter()
            .filter(|served| served.fault.is_some())
            .map(|served| &served.request.keys)
            .collect();
        assert!(struck.len() > files_under(&table.root).len(), "{fault:?} struck only {struck:?}");
    }
}

#[test]
fn six_503s_in_a_row_are_waited_out() {
    let table = built(SMALL);
    let served = Served::new(&table.root);
    let mut faults = [StoreFault::Throttle; 6].into_iter();
    served.interfere(move |_| strike(faults.next()));
    served.validate(&User::new()).exits(0);
    assert_eq!(served.mount.take_requests().iter().filter(|served| served.status == 503).count(), 6);
}

#[test]
fn a_429_is_waited_out_for_as_long_as_it_asks() {
    let table = built(SMALL);
    let served = Served::new(&table.root);
    let (endpoint, times) = (served.store.endpoint(), Arc::new(Mutex::new(Vec::new())));
    let arrivals = times.clone();
    let front = Mock::answering(move |head| {
        let mut arrivals = arrivals.lock().unwrap();
        arrivals.push(std::time::Instant::now());
        match arrivals.len() {
            1 => reply("429 Too Many Requests\r\nRetry-After: 1", ""),
            _ => forward(head, &endpoint),
        }
    });
    validate_through(&front, "1h").exits(0);
    let times = times.lock().unwrap();
    assert!(times[1] - times[0] >= Duration::from_secs(1));
}

/// Each cut lets half of what is asked for through, so only a client that resumes comes to an end.
#[test]
fn a_download_resumes_however_often_it_is_cut() {
    let table = built("{schema: {id: long}, commits: [append: {generate: {count: 5000, columns: {id: i}}}]}");
    let size = fs::metadata(file_ending_with(&table.root, ".parquet")).unwrap().len();
    let served = Served::new(&table.root);
    let mut missing = size;
    served.interfere(move |request| {
        if !request.keys[0].ends_with(".parquet") || missing == 1 {
            return strike(None);
        }
        missing -= missing / 2;
        strike(Some(StoreFault::Cut))
    });
    let front = Mock::in_front_of(served.store.endpoint());
    validate_through(&front, "1h").exits(0);
    let requests: Vec<_> = front.take_requests().into_iter().filter(|head| is_for_data(head)).collect();
    assert!(requests.len() > 10, "{requests:#?}");
    assert!(requests.last().unwrap().contains(&format!("range: bytes={0}-{0}", size - 1)), "{requests:#?}");
}

#[test]
fn a_silent_server_is_asked_again_and_a_slow_one_is_waited_for() {
    let table = built(SMALL);
    let served = Served::new(&table.root);
    let (endpoint, count) = (served.store.endpoint(), AtomicUsize::new(0));
    let front = Mock::start(move |head, stream| {
        let whole = forward(head, &endpoint);
        if !head.contains("0.json") {
            return drop(stream.write_all(&whole));
        }
        // The first reply never starts, the second never ends, and the rest take twice the timeout.
        match count.fetch_add(1, Ordering::Relaxed) {
            0 => {}
            1 => drop(stream.write_all(&whole[..whole.len() - 100])),
            _ => {
                let (start, end) = whole.split_at(whole.len().saturating_sub(20));
                let _ = stream.write_all(start);
                for byte in end {
                    std::thread::sleep(Duration::from_millis(100));
                    let _ = stream.write_all(&[*byte]);
                }
            }
        }
        let _until_client_hangs_up = stream.read(&mut [0]);
    });
    validate_through(&front, "1s").exits(0);
    let resumed = front.take_requests().into_iter().filter(|head| head.contains("range: bytes="));
    assert_ne!(resumed.count(), 0);
}

/// Either file is sound, and the start of one with the end of the other is not.
#[test]
fn two_revisions_of_an_object_are_never_spliced() {
    let spec = |values| {
        format!("{{schema: {{id: long}}, write: {{compression: none}}, commits: [append: {values}]}}")
    };
    let (table, other) = (built(&spec("[1, 2, 3]")), built(&spec("[7, 8, 9]")));
    let file = file_ending_with(&table.root, ".parquet");
    let right = fs::read(&file).unwrap();
    let wrong = fs::read(file_ending_with(&other.root, ".parquet")).unwrap();
    assert!(right.len() == wrong.len() && right[..right.len() / 2] != wrong[..right.len() / 2]);
    for heeds_conditions in [true, false] {
        fs::write(&file, &wrong).unwrap();
        let served = Served::new(&table.root);
        let (file, right, mut downloads) = (file.clone(), right.clone(), 0);
        served.interfere(move |request| {
            if request.method != StoreMethod::Get || !request.keys[0].ends_with(".parquet") {
                return strike(None);
            }
            downloads += 1;
            if downloads == 2 {
                fs::write(file.with_extension("new"), &right).unwrap();
                fs::rename(file.with_extension("new"), &file).unwrap();
            }
            Reaction {
                fault: (downloads == 1).then_some(StoreFault::Cut),
                has_changed_folder: downloads == 2,
            }
        });
        let endpoint = served.store.endpoint();
        let front = Mock::answering(move |head| {
            let condition = if heeds_conditions { "if-match:" } else { "x-ignored:" };
            forward(&head.replace("if-match:", condition), &endpoint)
        });
        validate_through(&front, "1h").exits(0);
        let mut requests = served.mount.take_requests();
        requests.retain(|served| served.request.keys[0].ends_with(".parquet"));
        let statuses: Vec<u16> = requests.iter().map(|served| served.status).collect();
        assert_eq!(statuses, [200, if heeds_conditions { 412 } else { 206 }, 200]);
    }
}

#[test]
fn a_refusal_is_final_and_says_why() {
    let table = built(SMALL);
    let served = Served::new(&table.root);
    served.interfere(|request| strike(request.keys[0].ends_with("1.json").then_some(StoreFault::Deny)));
    served.validate(&User::new()).exits(2).says(
        "cannot read s3://dat/t/_delta_log/00000000000000000001.json: the server answered 403 Forbidden: \
         AccessDenied: Access is denied\n",
    );
    assert_eq!(served.mount.take_requests().iter().filter(|served| served.status == 403).count(), 1);
}

#[test]
fn a_refusal_that_repeats_the_request_is_not_quoted() {
    let body = "<Error><Code>InvalidToken</Code><Message>No.</Message><Token-0>hunter2</Token-0></Error>";
    let ran = validate_through(&Mock::answering(|_| reply("400 Bad Request", body)), "1h");
    assert_hides(&ran.exits(2).says("400 Bad Request: InvalidToken: No"), "hunter2");
}

#[test]
fn a_wrong_endpoint_is_soon_given_up_on() {
    let hanging_up = Mock::answering(|_| Vec::new());
    validate_through(&hanging_up, "1h").exits(2).says(&format!("cannot reach {}", hanging_up.address));
    assert!(hanging_up.take_requests().len() <= 7);
    validate_through(&hanging_up, "soon").exits(2).says("the timeout `soon` is not a time");
}

/// The server answers no request for a data file until 32 are waiting, and dat has one thread.
#[test]
fn many_files_are_fetched_at_once_and_each_only_once() {
    let table = built(
        "{schema: {id: long, part: long}, partition_by: [part], \
          commits: [append: {generate: {count: 100, columns: {id: i, part: i}}}]}",
    );
    let served = Served::new(&table.root);
    let (endpoint, arrived, wake) = (served.store.endpoint(), Mutex::new(0), Condvar::new());
    let front = Mock::answering(move |head| {
        if is_for_data(head) {
            let mut count = arrived.lock().unwrap();
            *count += 1;
            wake.notify_all();
            if wake
                .wait_timeout_while(count, Duration::from_secs(60), |count| *count < 32)
                .unwrap()
                .1
                .timed_out()
            {
                return reply("403 Forbidden", "");
            }
        }
        forward(head, &endpoint)
    });
    let settings = [("AWS_ENDPOINT_URL", &*front.url()), ("AWS_TIMEOUT", "1h"), ("RAYON_NUM_THREADS", "1")];
    User::new().validate("s3://dat/t", &settings).exits(0);
    assert_eq!(front.take_requests().iter().filter(|head| is_for_data(head)).count(), 100);
}
