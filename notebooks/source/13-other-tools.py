# %% [raw]
# tables = ["golf", "watermelon-3.0"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "the book" = "教材"
# "the same answers as the model" = "预测结果与模型完全一致"
# "{rows} right out of {rows}: up to {rate:.1%} wrong, charged {rows * rate:.3f}" = "{rows} 个分对 {rows} 个：错误率最高 {rate:.1%}，记 {rows * rate:.3f} 个错误"
# "ID3: {id3.n_leaves} leaves; scikit-learn: {entropy_model.get_n_leaves()} leaves" = "ID3 有 {id3.n_leaves} 个叶结点，scikit-learn 有 {entropy_model.get_n_leaves()} 个"

# %% [markdown] tags=["en"]
r"""
# 13 · Other tools

You work out a tree by hand. A friend gives the same table to scikit-learn, and another gives it to Weka.
You get three different trees. Who has made the mistake?

After this lesson you can:

- bring a scikit-learn tree into this kit, and find the first node where two trees part;
- name each reason that the book, scikit-learn and Weka differ;
- prune as Weka does, with no validation rows.
"""

# %% [markdown] tags=["zh"]
r"""
# 13 · 其他工具

你手算了一棵树。一位同学把同一张表交给 scikit-learn，另一位交给 Weka，结果三棵树各不相同。是谁算错了？

学完本课，你能：

- 把 scikit-learn 的树导入进来，找到两棵树首次分开的结点；
- 说出教材、scikit-learn 和 Weka 的树不一样的每一个原因；
- 像 Weka 那样，不用验证集也能剪枝。
"""

# %%
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. scikit-learn wants numbers

scikit-learn is Python's best-known machine-learning library. By default its trees only ask "is this number at most
$t$?", so text must become numbers first. **One-hot coding** gives each value of a column a new column of its
own, which holds 1 in the rows that have that value and 0 elsewhere.

We use the 17 melons of lesson 08. Here is what becomes of texture.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. scikit-learn 默认只认数字

scikit-learn 是 Python 里最有名的机器学习库。默认情况下，它的树只会问“这个数是否不超过 $t$”，所以离散属性得先变成数字。**独热编码**（one-hot coding）的做法是：属性的每个取值单独占一列，样本取这个值就记 1，否则记 0。

还是用第 08 课的 17 个西瓜。看看“纹理”变成了什么样。
"""

# %%
melons = dt.load("watermelon-3.0")
pd.get_dummies(melons[["texture"]], dtype=int).loc[[1, 7, 11]]

# %% [markdown] tags=["en"]
r"""
So the test `texture_clear ≤ 0.5` just means "texture is not clear", and our pictures say so. By custom, the coded columns are
called `X` and the target `y`. `fit` grows the tree, and `dt.from_sklearn` makes it one of ours, which we can
draw, step through and prune.
"""

# %% [markdown] tags=["zh"]
r"""
于是，“纹理_清晰 ≤ 0.5”说的就是“纹理不是清晰”，我们的图里也直接这样写。习惯上把编码后的属性记作 `X`，把标记记作 `y`。`fit` 负责生成树，`dt.from_sklearn` 再把它变成我们熟悉的树，可以照常画图、单步查看和剪枝。
"""

# %%
X = pd.get_dummies(melons.drop(columns="good"))
y = melons["good"]
model = DecisionTreeClassifier(random_state=0).fit(X, y)

theirs = dt.from_sklearn(model, X, y)
print((theirs.predict(X) == model.predict(X)).all())  # the same answers as the model

# %% [markdown] tags=["en"]
r"""
Now set it beside the book's tree, Zhou's figure 4.8. `dt.compare` goes down both trees together, and marks
the first node where they part. That is the one to study: below it, the two trees are working on different rows.
"""

# %% [markdown] tags=["zh"]
r"""
把它和教材的树（西瓜书图 4.8）摆在一起。`dt.compare` 从根结点起同时往下走，标出两棵树首次分开的结点。要研究的正是这个结点：再往下，两棵树面对的已经不是同一批样本了。
"""

# %%
book = dt.grow(melons, method="id3")
dt.compare(book, theirs, names=["the book", "scikit-learn"])

# %% [markdown] tags=["en"]
r"""
## 2. One change at a time

Nobody made a mistake. Three changes lead from the book's ID3 to scikit-learn's default tree:

1. every node has just two branches, as in CART;
2. splits are scored by the Gini index, not by information gain;
3. text is one-hot coded, and scikit-learn itself does the growing.

**Predict.** After your guess, move the slider through the changes: each shows the tree before and after.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 一次只改一处

谁都没有算错。从教材的 ID3 到 scikit-learn 默认的树，一共改了三处：

1. 像 CART 那样，每个结点只分两支；
2. 划分准则从信息增益换成基尼指数；
3. 离散属性做独热编码，交给 scikit-learn 自己去生成。

**先猜一猜。** 猜完之后，拖动滑块，逐一查看每处改动前后的两棵树。
"""

# %%
dt.guess("13/two-branches", dt.explore(dt.scenes.three_tools(melons)))

# %% tags=["claims"]
binary = dt.grow(melons, method="cart", criterion="entropy")
cart = dt.grow(melons, method="cart")
assert [t.steps[0].column for t in (book, binary, cart)] == ["texture", "sugar", "texture"]
assert [round(t.steps[0].gains["texture"], 3) for t in (book, binary)] == [0.381, 0.337]
assert round(binary.steps[0].gain, 3) == 0.349
assert dt.compare(book, theirs).reason == dt.compare(book, binary).reason == "branching"
assert dt.compare(binary, cart).reason == "criterion"
assert dt.compare(cart, theirs).reason in (None, "tie")
assert theirs.steps[0].column == "texture" + "_" + "clear" and theirs.root.split.threshold == 0.5

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Sugar. In three branches texture gains 0.381, but its best two gain only 0.337, and sugar's 0.349 wins.
The Gini index ranks those same two splits the other way round, so change 2 brings texture back.

After change 3, only a tie can be left between the trees.

</details>

When columns tie, our kit takes the first. scikit-learn tries the columns in a random order, so it may take any of them, and
`random_state` is the seed of that order. Let us try 20 seeds, compare each tree with our CART, and collect the
reasons that they differ. We leave out `None`, which means that two trees are the same.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

会选“含糖率”。“纹理”分三支时信息增益是 0.381，分两支最多只有 0.337，输给了“含糖率”的 0.349。而基尼指数对这两种划分的排名恰好相反，所以第 2 处改动又把“纹理”请了回来。

到第 3 处，两棵树如果还有差别，就只是并列造成的了。

</details>

几个属性并列时，我们取排在最前的；scikit-learn 按随机顺序尝试各列，取到哪个都有可能，`random_state` 就是这个顺序的种子。换 20 个种子，把每棵树都和我们的 CART 比一比，收集两棵树不同的原因（reason）：`tie` 表示并列；`None` 表示完全相同，略去不看。
"""

# %%
cart = dt.grow(melons, method="cart")
reasons = set()
for seed in range(20):
    seeded = DecisionTreeClassifier(random_state=seed).fit(X, y)
    reasons.add(dt.compare(cart, dt.from_sklearn(seeded, X, y)).reason)
reasons - {None}

# %% tags=["claims"]
import sklearn
from packaging.version import Version

assert reasons - {None} == {"tie"}
is_recent = Version(sklearn.__version__).release >= Version("1.10").release
assert ("categorical_features" in model.get_params()) == is_recent

# %% [markdown] tags=["en"]
r"""
Ties, and nothing else. Always set `random_state`, or tomorrow's run may give another tree. Other tables can
show two more differences:

- **Coding.** A one-hot column sets one value against the rest. With four or more values, our CART can also
  set two against two. Since version 1.10, so can scikit-learn: the text columns named in `categorical_features`
  are split into two sets of values, provided that the target has two classes or is a number.
- **Missing values.** Lesson 09 divided such a row among the branches. scikit-learn sends it whole down the
  branch where it scores best.
"""

# %% [markdown] tags=["zh"]
r"""
全都是并列，没有别的原因。所以一定要设定 `random_state`，否则明天再运行，可能又是另一棵树。换成别的数据，还会遇到两种差别：

- **编码。** 独热编码的一列只能把一个取值和其余取值分开。属性有四个或更多取值时，我们的 CART 还可以两个对两个地分。从 1.10 版起，scikit-learn 也能这样做：用 `categorical_features` 指定的离散属性不必编码，取值会被直接分成两组，但只适用于二分类和回归。
- **缺失值。** 第 09 课把缺失的样本按权重分给各个分支；scikit-learn 则把它整个送进得分更好的那一支。
"""

# %% [markdown] tags=["en"]
r"""
## 3. Weka's J48

Weka is a machine-learning program with menus in place of code. Its tree, **J48**, copies the C4.5 program
of Ross Quinlan, the method's inventor, which has practical rules that textbooks leave out. `method="j48"` follows them, and `dt.read` opens Weka's ARFF files, so you
can give both programs the same table. These four rules matter most:

1. At least two branches must get 2 rows or more.
2. A numeric column pays for its many tries: if $c$ cuts are tried on a node's rows $D$, its gain loses $(\log_2 c) / \lvert D \rvert$.
3. A threshold moves down from the midpoint to the nearest value in the training table.
4. A subtree that makes no fewer training errors than one leaf would is replaced by that leaf.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. Weka 的 J48

Weka 是一款点菜单就能用的机器学习软件。它的决策树叫 **J48**，依照的是 C4.5 的作者 Quinlan 本人写的程序，其中有不少教材略去的实用规则。`method="j48"` 遵循这些规则，`dt.read` 也能直接读取 Weka 的 ARFF 文件，便于用同一份数据对照。最要紧的规则有四条：

1. 至少有两个分支各含 2 个或更多样本；
2. 连续属性可试的划分多，容易碰巧得高分，所以要扣分：试了 $c$ 个划分点，信息增益就扣掉 $(\log_2 c) / \lvert D \rvert$，其中 $D$ 是该结点的样本集；
3. 划分点从中点下移，落到训练集中最近的一个取值上；
4. 子树的训练错误若不比单个叶结点少，就把它收回，换成叶结点。
"""

# %% [markdown] tags=["en"]
r"""
**Predict.** At the root, the book's C4.5 prefers sugar, with a gain ratio of 0.400, to texture, with 0.263.
Rule 1 forbids the first and last of sugar's 16 midpoints, so J48 tries 14 cuts. Now apply rule 2.
Afterwards, to see every step from the book to Weka, choose Weka in section 2's figure.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 在根结点，教材的 C4.5 选“含糖率”（增益率 0.400），而不是“纹理”（0.263）。“含糖率”有 16 个候选划分点，第 1 条排除了头尾两个，J48 实际试了 14 个，接下来要按第 2 条扣分。猜完之后，想看从教材到 Weka 的每一步，可以在第 2 节的图里选 Weka。
"""

# %%
j48 = dt.grow(melons, method="j48")
dt.guess("13/after-the-charge", dt.compare(dt.grow(melons, method="c4.5"), j48))

# %% tags=["claims"]
from math import log2

from dtviz.peers.weka.j48 import tried_cuts

ratios = dt.scores(melons, "good")["gain_ratio"].round(3)
assert (ratios["sugar"], ratios["texture"], ratios.idxmax()) == (0.4, 0.263, "sugar")
assert len(tried_cuts(j48.bud(j48.root), j48.data.column("sugar"))[0]) == 14
assert round(log2(14) / 17, 3) == 0.224 and round(j48.steps[0].gains["sugar"], 3) == 0.125
assert round(j48.root.candidates[-1].gain_ratio, 3) == 0.143 and j48.steps[0].column == "texture"
assert [t.node("clear").split.threshold for t in (book, j48)] == [0.3815, 0.36]
assert j48.node("slightly blurry").is_leaf
assert [n.weight for n in book.children(book.node("slightly blurry"))] == [4, 1]

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Texture. Sugar pays $(\log_2 14) / 17 = 0.224$, so its gain falls from 0.349 to 0.125, and its ratio to 0.143.

J48's tree is now close to figure 4.8. Rule 3 has moved the density threshold from 0.3815 to 0.36. And under
slightly blurry, touch would divide the melons 4 to 1, which rule 1 forbids.

</details>

## 4. Pruning without validation rows

Weka also prunes by default, and holds no rows back to do it. Training errors alone would never favour a cut,
so **error-based pruning** plays the pessimist: it charges each leaf more errors than it made.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

“纹理”胜出。“含糖率”要扣掉 $(\log_2 14) / 17 = 0.224$，信息增益从 0.349 降到 0.125，增益率只剩 0.143。

这样一来，J48 的树就和图 4.8 很接近了。第 3 条把“密度”的划分点从 0.3815 移到了 0.36；在“稍糊”分支，按“触感”会分成 4 个和 1 个，第 1 条不允许。

</details>

## 4. 不用验证集的剪枝

Weka 默认还会剪枝，而且不留验证集。只看训练错误，剪枝永远不会占便宜，所以**基于错误的剪枝**（error-based pruning）干脆往坏处想：给每个叶结点记的错误，比它实际犯的要多。
"""

# %% [markdown] tags=["en"]
r"""
Take a leaf that gets all its $N$ rows right. It may just have been lucky. If its true error rate is $p$, the
chance of such a clean run is $(1 - p)^N$. The larger $p$, the smaller that chance. The pessimist raises $p$ until the chance
has fallen to a fixed level, the **confidence factor** CF, which Weka sets to 0.25:

$$(1 - p)^N = \mathrm{CF} \quad\Longrightarrow\quad p = 1 - \mathrm{CF}^{1/N}$$

The leaf is then charged $N p$ errors.
"""

# %% [markdown] tags=["zh"]
r"""
设一个叶结点的 $N$ 个样本全部分对，这也可能只是运气好。若它真实的错误率是 $p$，连对 $N$ 个的概率就是 $(1 - p)^N$。$p$ 越大，这个概率越小；我们让 $p$ 一直增大，直到概率降到**置信因子**（confidence factor）CF 为止。Weka 取 CF = 0.25：

$$(1 - p)^N = \mathrm{CF} \quad\Longrightarrow\quad p = 1 - \mathrm{CF}^{1/N}$$

于是给这个叶结点记 $N p$ 个错误。
"""

# %%
for rows in (1, 5, 100):
    rate = 1 - 0.25 ** (1 / rows)
    print(f"{rows} right out of {rows}: up to {rate:.1%} wrong, charged {rows * rate:.3f}")

# %% [markdown] tags=["en"]
r"""
One row proves almost nothing, so tiny leaves are expensive. A leaf that makes $e$ errors is charged $U(N, e)$,
by a longer formula in the same spirit; `dt.explain` writes it out for any step of the pruning.

From the bottom up, each split is compared with two simpler things: one leaf, and its own largest branch moved
up into its place, which is called **subtree raising**. The lowest charge wins, and the simpler tree gets a head start of 0.1.
"""

# %% [markdown] tags=["zh"]
r"""
一个样本几乎说明不了什么，所以很小的叶结点代价很高。已经分错 $e$ 个的叶结点也照这个思路估计，记作 $U(N, e)$；公式长一些，把剪枝的任何一步交给 `dt.explain` 就能看到。

剪枝自底向上进行。每个划分都要和两种更简单的方案比较：一是换成叶结点；二是让样本最多的那个分支顶替它，称为**子树提升**（subtree raising）。谁记的错误少就用谁；相差不超过 0.1 时，取更简单的。
"""

# %% [markdown] tags=["en"]
r"""
**Predict.** This pruning works on any classification tree, so try it on figure 4.4, from lesson 03. There the color node
holds 3 melons. One leaf in its place would make 1 error, and be charged 2.044. After your guess, step forward to see which stays.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 这种剪枝适用于任何分类树，就拿第 03 课的图 4.4 来试。其中“色泽”结点有 3 个瓜，若把它换成一个叶结点，会分错 1 个，记 2.044。猜完之后往后走，看看留下的是哪一种。
"""

# %%
pruning = dt.prune(dt.grow(dt.load("watermelon-2.0")), "error-based")
dt.guess("13/three-leaves", dt.explore(pruning, step=1))

# %% tags=["claims"]
verdict = pruning.steps[1]
assert (verdict.column, verdict.tally, verdict.outcome) == ("color", (3, 1), "leaf")
assert (round(verdict.as_leaf, 3), verdict.as_subtree) == (2.044, 2.25) and 3 * 0.75 == 2.25
assert round(3 * (1 - 0.25 ** (1 / 3)), 2) == 1.11  # one clean leaf of three
assert (pruning.full.n_leaves, pruning.tree.n_leaves) == (9, 4)
assert [s.column for s in pruning.steps if s.pruned] == ["color", "stem"]

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

$3 \times 0.75 = 2.25$, since a leaf with one melon is charged 0.75, and an empty leaf nothing. That is more than 2.044, so color is cut, although
it made no training error. Stem follows it, and 4 of the 9 leaves remain.

</details>

Now a large tree: J48 on credit-g. The validation rows only watch; the pruning never sees them.

**Predict.** Look at the formula for $p$ before you guess, and then move the slider.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

$3 \times 0.75 = 2.25$（只有一个瓜的叶结点记 0.75，空的叶结点不记）。这比 2.044 多，所以“色泽”虽然没有训练错误，还是被剪掉了。接着“根蒂”也被剪掉，9 个叶结点剩下 4 个。

</details>

再看一棵大树：credit-g 上的 J48。验证集只用来旁观，剪枝过程完全不看它。

**先猜一猜。** 先看看 $p$ 的公式再猜，然后拖动滑块。
"""

# %%
dt.guess("13/lower-confidence", dt.explore(dt.scenes.confidence_factor()))

# %% tags=["claims"]
train, validation = dt.holdout(dt.load("credit-g"))
unpruned = dt.grow(train, method="j48")
trees = [dt.prune(unpruned, "error-based", confidence=c).tree for c in (0.25, 0.1, 0.01)]
assert [t.n_leaves for t in (unpruned, *trees)] == [229, 75, 36, 1]
assert [round(t.score(validation), 3) for t in (unpruned, *trees)] == [0.647, 0.673, 0.7, 0.7]

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

It prunes more. A lower CF allows for a longer run of luck, so $p$ rises, and most of all for small leaves. Of 229 leaves,
CF = 0.25 keeps 75, CF = 0.1 keeps 36, and CF = 0.01 keeps only the root.

The default lifts validation accuracy from 64.7% to 67.3%, yet the root alone gets 70.0%. A tool's default is a
starting point, and still needs checking on held-out rows.

</details>

## The trap

**"With `criterion="entropy"`, scikit-learn is ID3."** That option changes the score, and nothing else. Try it on golf.
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

剪得更多。CF 越低，越愿意相信“全对只是运气”，$p$ 就越大，小叶结点尤其如此。229 个叶结点，CF = 0.25 时留下 75 个，CF = 0.1 时留下 36 个，CF = 0.01 时只剩根结点。

默认设置把验证集精度从 64.7% 提高到 67.3%，可是只留根结点就有 70.0%。工具的默认值只是起点，好不好仍要用留出的样本来检验。

</details>

## 常见误区

**以为设了 `criterion="entropy"`，scikit-learn 就是 ID3。** 这个选项只换了划分准则，别的都没变。用高尔夫数据试一试。
"""

# %%
golf = dt.load("golf")
days, play = pd.get_dummies(golf.drop(columns="play")), golf["play"]
entropy_model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(days, play)
id3 = dt.grow(golf)
print(f"ID3: {id3.n_leaves} leaves; scikit-learn: {entropy_model.get_n_leaves()} leaves")

# %%
dt.compare(id3, dt.from_sklearn(entropy_model, days, play))

# %% tags=["claims"]
for seed in range(20):
    again = DecisionTreeClassifier(criterion="entropy", random_state=seed).fit(days, play)
    steps = dt.from_sklearn(again, days, play).steps
    assert (id3.n_leaves, again.get_n_leaves()) == (5, 7)
    assert steps[0].column == "outlook" + "_" + "overcast"
    assert steps[1].column.startswith("humidity")

# %% [markdown] tags=["en"]
r"""
The tree is still binary. It can only peel off the overcast days, so sunny and rainy days stay together and must
share their next question. That takes 7 leaves where ID3 needs 5. If your homework asks for ID3, scikit-learn
cannot check it for you.

## Exercises

**1.** scikit-learn's default score is the Gini index. Work one out by hand. (This split has three branches; the sum is the same as for two.)
"""

# %% [markdown] tags=["zh"]
r"""
它仍然是二叉树。第一步只能把阴天分出去，晴天和雨天留在一起，下一个问题只好共用。结果 ID3 用 5 个叶结点就够了，它却要 7 个。作业要求手算 ID3 时，不能拿 scikit-learn 来对答案。

## 练习

**1.** scikit-learn 默认的划分准则是基尼指数。手算一个。（这道题分三支，算法与分两支时一样。）
"""

# %%
dt.exercise("gini-index", seed=13)

# %% [markdown] tags=["en"]
r"""
**2.** Do in plain Python what `pd.get_dummies` did for one column.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 不用 `pd.get_dummies`，自己为一列属性做独热编码。
"""

# %%
dt.exercise("write-one-hot")


# %%
def my_one_hot(values):
    return ...  # replace this line with your code


dt.exercise("write-one-hot").check(my_one_hot)

# %% [markdown] tags=["en"]
r"""
**3.** Turn J48's rule 3 into a function. Take care: the value that it moves to need not belong to any row at
this node.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 把 J48 的第 3 条规则写成函数。注意：划分点最后落到的那个取值，不一定属于该结点的样本。
"""

# %%
dt.exercise("write-weka-threshold")


# %%
def my_weka_threshold(low, high, values):
    return ...  # replace this line with your code


dt.exercise("write-weka-threshold").check(my_weka_threshold)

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
dt.quiz(13)

# %% tags=["claims"]
assert [round(1 - 0.25 ** (1 / n), 3) for n in (2, 50)] == [0.5, 0.027]
defaults = DecisionTreeClassifier().get_params()
assert (defaults["max_features"], defaults["max_depth"], defaults["ccp_alpha"]) == (None, None, 0)
loans = pd.get_dummies(dt.load("credit-g").iloc[:, :-1])
seen, held = ((loans.loc[part.index], part.iloc[:, -1]) for part in (train, validation))
changes = [{}, {"criterion": "entropy"}, {"min_samples_leaf": 20}]
fits = [DecisionTreeClassifier(random_state=0, **change).fit(*seen) for change in changes]
gaps = [fit.score(*seen) - fit.score(*held) for fit in fits]
assert fits[0].score(*seen) == 1 and gaps[2] < min(gaps[:2]) / 2

# %% [markdown] tags=["en"]
r"""
## Summary

| | The book's ID3 | scikit-learn | Weka's J48 |
|:--|:--|:--|:--|
| Text column | a branch for each value | coded as numbers, by default; two branches | a branch for each value |
| Score | information gain | Gini index, by default | gain ratio, with further rules |
| Threshold | the midpoint | the midpoint | a value in the table |
| Tie | any; our kit takes the first | at random | the first column |
| Missing value | divided among the branches | whole, down one branch | divided among the branches |
| Pruning by default | none | none | error-based |

When two trees differ, find the first node where they part, and ask which row of this table explains it.

## In the books

Zhou, *Machine Learning*: section 4.2 for the three scores, and section 4.4 for figure 4.8 and missing values.
Li Hang, *Statistical Learning Methods*: section 5.3 for ID3 and C4.5, and section 5.5 for CART. Error-based
pruning is from Quinlan's *C4.5: Programs for Machine Learning*; neither textbook works through it.

You have met the books' trees and the tools' trees. Next, grow one from a table of your own.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

| | 教材的 ID3 | scikit-learn | Weka 的 J48 |
|:--|:--|:--|:--|
| 离散属性 | 每个取值一个分支 | 默认编码成数字，只分两支 | 每个取值一个分支 |
| 划分准则 | 信息增益 | 默认为基尼指数 | 增益率，另有附加规则 |
| 划分点 | 中点 | 中点 | 训练集中的某个取值 |
| 并列 | 任选，本课程取最前的 | 随机 | 取最前的属性 |
| 缺失值 | 按权重分给各分支 | 整个送进一个分支 | 按权重分给各分支 |
| 默认的剪枝 | 不剪 | 不剪 | 基于错误的剪枝 |

两棵树不一样时，先找到它们首次分开的结点，再看是表中哪一行造成的。

## 对照教材

周志华《机器学习》4.2 节讲三种划分准则，4.4 节有图 4.8 和缺失值处理。李航《统计学习方法》5.3 节讲 ID3 和 C4.5，5.5 节讲 CART。基于错误的剪枝出自 Quinlan 的 *C4.5: Programs for Machine Learning*，两本教材都没有展开。

教材的树和工具的树都见过了。下一课，用你自己的数据生成一棵。
"""
