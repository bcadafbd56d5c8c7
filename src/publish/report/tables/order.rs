//! Puts a table's rows in the order that its `sort` asks for.

use std::cmp::{Ordering, Reverse};

use crate::maths::formula::Budget;
use crate::maths::metric::Value;
use crate::publish::report::charts::series::Datum;
use crate::study::plan::Plan;
use crate::study::plan::table::Order;

const ORDERING_STEPS: u64 = 2_000_000_000;

/// What has no value comes last, in either order.
pub fn sort(data: &mut [Datum], Order { by, is_falling }: &Order, plan: &Plan) {
    let key = |datum: &Datum| {
        let value = datum.value(by, plan);
        let outcome = value
            .as_deref()
            .and_then(|it| if let Value::Outcome(it) = it { Some(it.outcome()) } else { None });
        let setting = plan.column(by).err().and_then(|variable| datum.setting(variable));
        (value.and_then(|value| value.near()), outcome, setting)
    };
    data.sort_by_cached_key(|datum| match key(datum) {
        (None, None, None) => (true, None, None),
        key if *is_falling => (false, None, Some(Reverse(key))),
        key => (false, Some(key), None),
    });
    // Real values that share all their usual digits are told apart by more, as far as a budget goes.
    let budget = &Budget::new(ORDERING_STEPS);
    let wrong = if *is_falling { Ordering::Less } else { Ordering::Greater };
    let are_swapped = |pair: &[Datum]| {
        let (first, second) = (pair[0].value(by, plan)?, pair[1].value(by, plan)?);
        first.approximate().or(second.approximate())?;
        Some(first.real()?.compare(&second.real()?, budget).ok()? == wrong)
    };
    for mut place in 1..data.len() {
        while place > 0 && are_swapped(&data[place - 1..]) == Some(true) {
            data.swap(place - 1, place);
            place -= 1;
        }
    }
}
