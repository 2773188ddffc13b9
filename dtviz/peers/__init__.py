"""Other tools' trees, Weka's and scikit-learn's, and how any two trees differ."""
