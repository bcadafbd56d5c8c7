use proptest::prelude::*;

use super::*;
use crate::maths::testing::seeded;

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_table_panics(text in r#"[\[\](){}0-9, \n#/*é-]{0,40}"#) {
        let outcome = audit(&Board::cube(3, 2).unwrap(), &Source::new("table", text), 0);
        prop_assert!(outcome.map_or_else(|error| error.to_string().contains("table:"), |audit| audit.lines == 8));
    }
}

#[test]
fn tables_are_read_in_every_notation() {
    let board = Board::new("3x2".parse().unwrap(), 3).unwrap();
    for text in [
        "[[0,1,2],[3,4,5]]",
        "a;b;c;\n0.0;1.0;2.0;\n3.0;4.0;5.0;",
        "0 1 2\n5 4 3\n",
        "(0,0) (1,0) (2,0)\n(0,1) (1,1) (2,1)",
        "[[[0,0],[1,0],[2,0]],\n [[0,1],[1,1],[2,1]]]",
        "{ {0, 1, 2}, // top\n  {3, 4, 5}, /* bottom */ };",
        "[0, 1, 2], [3, 4, 5],",
        "\"A\",\"B\",\"C\"\n0,1,2 # top\n3,4,5",
        "(0, 1, 2),\n(3, 4, 5),",
        "cell_1,cell_2,cell_3\n0,1,2\n3,4,5\n",
        "cell_1_axis_1,and so on\n0,0,1,0,2,0\n0,1,1,1,2,1\n",
    ] {
        let audit = audit(&board, &Source::new("table", text), 0).unwrap();
        assert_eq!((audit.entries, audit.faults.len(), audit.missing.len()), (2, 0, 0), "{text}");
    }
}
