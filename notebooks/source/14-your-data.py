# %% [raw]
# tables = ["credit-g", "iris"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "none" = "none"
# "Walk diary" = "散步日记"
# "id;sky;hours of sun;walk" = "编号;天气;日照时数;散步"
# "1;sunny;7,5;yes" = "1;晴;7,5;是"
# "2;rain ;0,5;no" = "2;雨 ;0,5;否"
# "3;sunny;?;Yes" = "3;晴;?; 是"
# "4;rain;1,25;no" = "4;雨;1,25;否"
# "5;cloudy;3,0;yes" = "5;阴;3,0;是"
# "a file in memory; yours would be dt.read(path)" = "内存中的文件；读自己的文件用 dt.read(路径)"
# "day,walk" = "日期,散步"
# "03/04/2025,yes" = "03/04/2025,是"
# "05/04/2025,no" = "05/04/2025,否"
# "{len(loans)} loans to work with, {len(locked)} locked away" = "{len(loans)} 个样本可以使用，{len(locked)} 个样本封存"
# "Baseline: {baseline:.1%}" = "基线：{baseline:.1%}"
# "Tree:     {tree.score(locked):.1%}" = "决策树：{tree.score(locked):.1%}"
# "Training {by_name.score(train):.1%}, test {by_name.score(test):.1%}" = "训练精度 {by_name.score(train):.1%}，测试精度 {by_name.score(test):.1%}"
# "Test accuracy from the row number alone: {by_number.score(test):.1%}" = "只用行号，测试精度为 {by_number.score(test):.1%}"
# "truth" = "真实"
# "prediction" = "预测"
# "applicant" = "申请人"
# "reminded" = "被催收"
# "yes" = "是"
# "no" = "否"
# "row" = "行号"
# "text, different in every row" = "文本，每行都不同"

# %% [markdown] tags=["en"]
r"""
# 14 · Your own data

So far every table came clean, and many trees had a figure in a book to agree with. Now you have a spreadsheet of your own, and nobody knows the right tree. How can you tell whether yours is any good?

After this lesson you can:

- read a file, and check that it was read as you meant;
- judge a tree against a baseline, on rows that it has never seen;
- spot the columns that make a useless tree look perfect.
"""

# %% [markdown] tags=["zh"]
r"""
# 14 · 用自己的数据

前面的数据集都是整理好的，生成的树也常有教材上的图可以对照。现在换成你自己的表格，标准答案没有了。怎么知道这棵树好不好？

学完本课，你能：

- 读入一个文件，并确认它没有被读错；
- 在没见过的样本上，对照基线评价一棵树；
- 识别那些让无用的树显得完美的属性。
"""

# %%
from io import BytesIO

import pandas as pd

import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. Read the file

A tree needs one row for each case and one column for each fact about it. Real files hold more than that. This little diary has a title, semicolons, decimal commas, a stray space and a question mark.

`dt.read` takes a CSV or Excel file and says what it did. Always read that summary.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 读入文件

决策树需要的表很简单：一行一个样本，一列一个属性。真实的文件却没这么规矩。下面这份小小的日记里，有标题行，有多余的空格和问号，还按欧洲的习惯用分号分隔、用逗号作小数点。

`dt.read` 能读 CSV 和 Excel 文件，并说明自己做了哪些处理。这段说明一定要看。
"""

# %%
lines = [
    "Walk diary",
    "id;sky;hours of sun;walk",
    "1;sunny;7,5;yes",
    "2;rain ;0,5;no",
    "3;sunny;?;Yes",
    "4;rain;1,25;no",
    "5;cloudy;3,0;yes",
]
file = BytesIO("\n".join(lines).encode())  # a file in memory; yours would be dt.read(path)
diary = dt.read(file)
diary

# %% tags=["claims"]
assert diary.shape == (5, 3) and diary.nunique().tolist() == [3, 4, 2]
assert diary.iloc[0, 1] == 7.5 and diary.iloc[:, 1].isna().sum() == 1

# %% [markdown] tags=["en"]
r"""
Check three things. Is the number of rows right? Did the numbers come out as numbers? Are the missing values the ones you expect?

Sometimes a file cannot tell. Is `03/04/2025` in April or in March? Then `dt.read` stops, and names the option that settles it.
"""

# %% [markdown] tags=["zh"]
r"""
要核对三件事：行数对不对？数值列是否读成了数值？缺失值是否与预料的一致？

有些事单看文件无法断定，比如 `03/04/2025` 是 4 月 3 日还是 3 月 4 日？这时 `dt.read` 会停下来，告诉你该用哪个参数说明。
"""

# %%
dates = "\n".join(["day,walk", "03/04/2025,yes", "05/04/2025,no"]).encode()
try:
    dt.read(BytesIO(dates))
except dt.Ambiguity as question:
    print(question)

# %%
dt.read(BytesIO(dates), date_order="dmy", quiet=True)

# %% [markdown] tags=["en"]
r"""
## 2. Lock some rows away

Now for a real table: a thousand loans from a German bank, each judged a good or a bad risk. (As in lesson 06, it is for practice: conclude nothing about borrowers.) We are about to try many settings and keep the best, and the best of many is partly lucky.

So first we lock away a **test set**, as lesson 06 advised. We shall open it once, at the end.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 先封存一部分样本

来看一个真实的数据集：德国一家银行的一千笔贷款，每笔都标明了信用的好坏（和第 06 课一样，只作练习，不据此对借款人下结论）。接下来我们要试许多种设置，留下最好的一种，而“最好”之中难免有运气的成分。

所以先照第 06 课说的，封存一个**测试集**（test set），到最后才打开，而且只打开一次。
"""

# %%
loans, locked = dt.holdout(dt.load("credit-g"), share=0.2)
print(f"{len(loans)} loans to work with, {len(locked)} locked away")
loans["class"].value_counts()

# %% [markdown] tags=["en"]
r"""
## 3. A score needs something to beat

Is 70% accuracy good? Here you get it by saying "good" every time, without reading a single column. Always guessing the commonest training class is the **baseline**. For a numeric target, the baseline always guesses the mean.

A tree is worth only as much as it beats the baseline by, on rows that it has not seen.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 成绩要和基线比

精度 70% 算高吗？在这个数据集上，什么属性都不看，一律回答“好”，就有 70%。一律猜训练集中最多的类别，这种做法称为**基线**（baseline）；回归任务的基线则是一律猜均值。

一棵树有多大价值，要看它在没见过的样本上比基线高出多少。
"""

# %% [markdown] tags=["en"]
r"""
## 4. The playground

Give `dt.explore` a table, and it opens the **playground**, with the course's methods and prunings in menus. The tree that it draws has had all your rows, so none is left to score it on.

It therefore grows a **twin**, with the same settings but only 70% of the rows, and scores the twin on the rest. (Under 100 rows, it uses lesson 07's cross-validation instead.)

The playground starts on a tree that is pruned until it is small enough to read. Here we ask for the unpruned one instead.

**Predict.** After your guess, try each kind in the **Pruning** menu, and find the best.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 实验台

把一张表交给 `dt.explore`，就打开了**实验台**（playground），学过的算法和剪枝方法都在菜单里。图中的树用掉了全部样本，没有剩下的可以给它打分。

所以程序按同样的设置、只用 70% 的样本另生成一棵“替身”，再用其余样本给替身打分。（样本不足 100 个时，改用第 07 课的交叉验证。）

实验台默认把树剪小，好让人一眼看全。这里我们特意要一棵未剪枝的树。

**先猜一猜。** 猜完之后，把“剪枝”菜单里的各项都试一遍，找出最好的。
"""

# %%
dt.guess("14/unpruned", dt.explore(loans).choose(pruning="none"))

# %% tags=["claims"]
playground = dt.explore(loans).choose(pruning="none")
assert playground.baseline == 0.7 and playground.outcome.training_score == 1
full_score, confusion = playground.score, playground.outcome.confusion
scores = {}
assert playground.tree.n_leaves == 334 and round(full_score, 3) == 0.679
for _, pruning in playground.form.menus["pruning"].options:
    scores[pruning] = playground.choose(pruning=pruning).score
assert len(scores) == 6 and max(scores.values()) == scores["reduced-error"] == 0.75
assert playground.tree.classes[0] == "bad" and confusion[0].tolist() == [36, 36]
assert confusion.sum() == 240 and confusion[1, 0] == 41
assert playground.choose(pruning="pre-pruning").tree.n_leaves == 1
playground.choose(pruning="reduced-error")

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It does not beat the baseline at all: 67.9% against 70%. Its 334 leaves have learned the training rows by heart. Pre-pruning leaves a single leaf, which is the baseline itself. Reduced-error pruning does best, with 75%.

The rows that guide the pruning are taken from the twin's own 70%, never from those that it is scored on.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

它没能胜过基线：精度 67.9%，基线却有 70%。334 个叶结点只是把训练样本背了下来。预剪枝只留下一个叶结点，也就是基线本身。错误率降低剪枝的成绩最好，为 75%。

剪枝所用的验证集是从替身那 70% 的样本里再分出来的，与用来打分的样本互不重叠。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 5. Which mistakes?

Accuracy counts every mistake alike, but a bank does not. A **confusion matrix** counts each kind apart. It has a row for each true class and a column for each predicted class, so the right answers lie on the diagonal. The playground has one on its **Errors** page; here we grow the unpruned twin and count for ourselves.

**Predict.** What the bank most wants to know is which loans are bad.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 错在哪里

精度对各种错误一视同仁，银行可不是这样。**混淆矩阵**（confusion matrix）把各种错误分开统计：每行是一个真实类别，每列是一个预测类别，分对的样本都在对角线上。实验台的“误差”页就有这张表；下面我们自己生成那棵未剪枝的替身，动手数一数。

**先猜一猜。** 银行最关心的，是能不能找出信用差的贷款。
"""

# %%
train, held = dt.holdout(loans)
twin = dt.grow(train)
matrix = pd.crosstab(held["class"], twin.predict(held), rownames=["truth"], colnames=["prediction"])
dt.guess("14/bad-loans", matrix)

# %% tags=["claims"]
classes = ["bad", "good"]
assert matrix.loc[classes, classes].to_numpy().tolist() == confusion.tolist()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Only half: 36 of the 72 bad loans among the 240 held out. It also turns down 41 good customers. The baseline has the higher accuracy, yet catches no bad loan at all. Which is better depends on what each mistake costs, and accuracy alone cannot tell you.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

只找出一半：留出的 240 个样本中有 72 个信用差，找出了 36 个；另外还错拒了 41 位好客户。基线的精度更高，却一个信用差的也找不出来。哪个更好，要看两种错误各有多大代价，单看精度是看不出来的。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 6. Open the test set, once

We settle on reduced-error pruning. The **Python** page gives lines like these, so the work can be repeated without clicking. Now, and only now, we try it on the locked rows. A tree of depth 0 is the baseline.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 打开测试集，只此一次

我们选定错误率降低剪枝。“Python 代码”页会给出与下面类似的代码，不用点鼠标也能重现。直到这时，才拿封存的样本来测试。深度为 0 的树就是基线。
"""

# %%
train, validation = dt.holdout(loans)
tree = dt.prune(dt.grow(train, "class"), "reduced-error", validation).tree
baseline = dt.grow(loans, "class", max_depth=0).score(locked)
print(f"Baseline: {baseline:.1%}")
print(f"Tree:     {tree.score(locked):.1%}")

# %% tags=["claims"]
assert tree.to_dict() == playground.tree.to_dict()
standard_error = (0.7 * 0.3 / len(locked)) ** 0.5
assert len(locked) == 200 and round(standard_error, 2) == 0.03
assert abs(tree.score(locked) - baseline) < 2 * standard_error

# %% [markdown] tags=["en"]
r"""
The 75% was the best of six tries, and on fresh rows we get 71.5%. Report that figure, with the baseline and the size of the test.

An accuracy $p$ measured on $n$ rows is typically off by about $\sqrt{p(1-p)/n}$, which is 0.03 here. So we have no clear win over the baseline. That is a result too, and an honest one.

If you now go back, change a setting and test again, the locked rows have become one more validation set.
"""

# %% [markdown] tags=["zh"]
r"""
75% 是六次尝试里最好的一次，换一批新样本就只有 71.5% 了。该报告的是后者，同时要给出基线和测试集的大小。

在 $n$ 个样本上测得的精度 $p$，随机误差大约是 $\sqrt{p(1-p)/n}$，这里约为 0.03。可见我们并没有明显胜过基线。这也是一个结论，而且是诚实的结论。

如果这时再回去改设置、重新测试，封存的样本就又成了一个验证集。
"""

# %% [markdown] tags=["en"]
r"""
## The trap

**Trusting a column that you should not have.** The first kind is an **id**: a name, a phone number, an order number. As lesson 04 showed, it gives every row its own pure branch. Let us give each applicant a made-up name.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

**用了不该用的属性。** 第一种是**编号**（id）一类的属性，如姓名、电话、订单号。第 04 课讲过，它能让每个样本独占一个纯的分支。我们给每位申请人编一个代号试试。
"""

# %%
named = loans.copy()
named.insert(0, "applicant", "A" + loans.index.astype(str))  # text, different in every row
train, test = dt.holdout(named)
by_name = dt.grow(train)
print(f"Training {by_name.score(train):.1%}, test {by_name.score(test):.1%}")

# %% tags=["claims"]
assert by_name.steps[0].column == "applicant"
assert by_name.score(train) == 1 and abs(by_name.score(test) - 0.7) < 0.03

# %% [markdown] tags=["en"]
r"""
The test rows expose that one. The second kind is **leakage**, when a column carries news of the answer that you will not have when you need to predict.

Suppose the bank later noted who had to be reminded to pay. We invent that column here.

**Predict.** After your guess, untick `reminded`. Notice that `applicant` starts unticked.
"""

# %% [markdown] tags=["zh"]
r"""
这种毛病一测试就露馅。再看第二种：如果某个属性带有答案的信息，而真正做预测时根本拿不到它，就称为**数据泄露**（leakage）。

假设银行事后记下了哪些人被催收过。下面虚构这样一列。

**先猜一猜。** 猜完之后，取消勾选“被催收”。注意，“申请人”一开始就没有被勾选。
"""

# %%
leaky = named.copy()
leaky.insert(1, "reminded", loans["class"].map({"bad": "yes", "good": "no"}))
dt.guess("14/reminded", dt.explore(leaky))

# %% tags=["claims"]
leaking = dt.explore(leaky)
assert leaking.score == 1 and leaking.tree.n_leaves == 2
assert leaking.outcome.plan.unticked == {"applicant"}
assert leaking.tree.score(locked.assign(**{"reminded": "no"})) == 0.7
leaking.form.ticks.ticked = leaking.form.ticks.ticked[1:]
assert leaking.score == scores["small"]

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

100%, on unseen rows, with one question. That makes a leak worse than an id: the test does not expose it. On the day that someone applies, nobody has been reminded yet. The tree would say "good" to everyone, and get the baseline's 70%.

The playground warns of a column as blatant as this one, but a milder leak gets past it. Ask of every column: **would I know this at the moment of predicting?**

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

只问一个问题，在没见过的样本上精度就有 100%。可见泄露比编号更麻烦，连测试也查不出来。可是申请贷款的那一天，谁都还没被催收过。这棵树会对所有人都回答“好”，精度就是基线的 70%。

泄露得这么明显，实验台会给出提醒；隐蔽一些的，它就发现不了。对每个属性都要问一句：**做预测的那一刻，我知道它的值吗？**

</details>
"""

# %% [markdown] tags=["en"]
r"""
An id can leak too. The iris file is sorted by species, so a tree can name a flower from its row number alone. It passes the test, and is no use in a garden.
"""

# %% [markdown] tags=["zh"]
r"""
编号也会泄露答案。鸢尾花数据集是按类别排好序的，只看行号就能说出是哪种花。这样的树能通过测试，到了花园里却毫无用处。
"""

# %%
flowers = dt.load("iris").iloc[:, -1:].reset_index(names="row")
train, test = dt.holdout(flowers)
by_number = dt.grow(train)
print(f"Test accuracy from the row number alone: {by_number.score(test):.1%}")

# %% tags=["claims"]
assert by_number.score(test) > 0.9 and by_number.n_leaves == 3

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Write `my_baseline_accuracy(train_labels, test_labels)`: the test accuracy of always guessing the commonest training label.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 编写 `my_baseline_accuracy(train_labels, test_labels)`：一律猜训练集中最多的标记，返回测试精度。
"""

# %%
dt.exercise("write-baseline")


# %%
def my_baseline_accuracy(train_labels, test_labels):
    return ...  # replace this line with your code


dt.exercise("write-baseline").check(my_baseline_accuracy)

# %% [markdown] tags=["en"]
r"""
**2.** Write `my_count_confusions(truth, predicted, classes)`, which counts a confusion matrix.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 编写 `my_count_confusions(truth, predicted, classes)`，统计混淆矩阵。
"""

# %%
dt.exercise("write-confusion")


# %%
def my_count_confusions(truth, predicted, classes):
    return ...  # replace this line with your code


dt.exercise("write-confusion").check(my_count_confusions)

# %% [markdown] tags=["en"]
r"""
**3.** Upload a CSV or Excel file of your own, or pick a table that you have not met. Check how it was read, choose the target, and untick ids and leaks. Then write down the score, the baseline, and one rule that you believe. The **Save** page has the picture. If you mean to try many settings, first lock some rows away, as in section 2.

The **Python** page keeps a copy of your file in the folder `uploads`, for its code to read. On Binder an upload goes to a public service, so use nothing private there. For a file above 10 MB, use `dt.explore(dt.read(path))`.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 上传你自己的 CSV 或 Excel 文件，或者选一个没用过的数据集。核对读入的结果，选好预测目标，去掉编号和泄露答案的属性。然后记下成绩、基线，以及一条你认为可信的规则。图片可在“保存”页下载。如果打算试很多种设置，请先照第 2 节封存一部分样本。

“Python 代码”页会在 `uploads` 文件夹里另存一份你的文件，供代码读取。在 Binder 上，文件会传到公共服务器，请勿上传隐私数据。文件超过 10 MB 时，请改用 `dt.explore(dt.read(路径))`。
"""

# %%
dt.explore()

# %% [markdown] tags=["en"]
r"""
## Concept questions

Pick an answer to each question. Right or wrong, you are told why.
"""

# %% [markdown] tags=["zh"]
r"""
## 概念题

每题选一个答案。不论选对选错，都会告诉你理由。
"""

# %%
dt.quiz(14)

# %% tags=["claims"]
truth = pd.Series([True] * 30 + [False] * 70)
flagged = pd.Series([True] * 12 + [False] * 18 + [True] * 8 + [False] * 62)
assert flagged.sum() == 20 and truth[flagged].mean() == 0.6
assert dt.quiz(14).parts[3].answer == f"{flagged[truth].mean():.0%}"
assert (truth == flagged).mean() == 0.74 and round(20 / 30, 2) == 0.67
payments = pd.DataFrame({"amount": range(100), "fraud": ["yes"] * 2 + ["no"] * 98})
assert dt.grow(payments, max_depth=0).score(payments) == 0.98

# %% [markdown] tags=["en"]
r"""
## Summary

- Read the summary of how a file was read before you trust the table.
- Lock the test rows away first, and open them once.
- Give every score beside its baseline, and look at which mistakes are made.
- Leave out ids, and anything that you will not know when you predict. A test cannot find a leak for you.

## In the books

- Zhou Zhihua, *Machine Learning*: section 2.2 for hold-out and cross-validation, section 2.3.2 for the confusion matrix, and section 4.2.2 for the id column.
- Li Hang, *Statistical Learning Methods*: sections 1.4 and 1.5 for test error, overfitting and cross-validation.

The loans are Hans Hofmann's German Credit data, and the flowers are Anderson's and Fisher's; `dt.credit("credit-g")` and `dt.credit("iris")` give the details.

You can now grow a tree, prune it, and say honestly how good it is. The next lesson asks where the error that remains comes from. Its answer leads to boosting, in lessons 16 and 17, and lesson 18 reviews the whole course.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 先看文件是怎么读入的，再使用数据。
- 一开始就封存测试集，最后只打开一次。
- 成绩要和基线一起报告，还要看错在哪一类。
- 去掉编号，以及预测时还不知道的属性。数据泄露靠测试是查不出来的。

## 对照教材

- 周志华《机器学习》2.2 节讲留出法和交叉验证法，2.3.2 节讲混淆矩阵，4.2.2 节讨论了“编号”属性。
- 李航《统计学习方法》1.4 节和 1.5 节讲测试误差、过拟合与交叉验证。

贷款数据是 Hans Hofmann 提供的德国信用数据集，鸢尾花数据来自 Anderson 和 Fisher，详见 `dt.credit("credit-g")` 和 `dt.credit("iris")`。

至此，你已经能生成一棵树、给它剪枝，并且如实地说出它有多好。剩下的误差从何而来？下一课就来回答，并由此引出第 16、17 课的提升方法；第 18 课是全课程的复习。
"""
