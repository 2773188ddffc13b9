# %% [raw]
# tables = ["watermelon-2.0"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "{deep.n_leaves} leaves, depth {deep.depth}" = "{deep.n_leaves} 个叶结点，深度为 {deep.depth}"
# "The share of the rows whose class, in the last column, the tree gets right." = "预测正确的样本所占的比例；类别在最后一列。"
# "training" = "训练集"
# "validation" = "验证集"
# "test" = "测试集"
# "leaves" = "叶结点数"
# "unpruned" = "未剪枝"
# "pre-pruned" = "预剪枝"
# "post-pruned" = "后剪枝"
# "prediction" = "预测"
# "() is the path to the root" = "() 表示根结点"
# "500 rows to grow with, 250 to prune with, 250 to test with" = "500 个样本用于生成，250 个用于剪枝，250 个用于测试"

# %% [markdown] tags=["en"]
r"""
# 06 · Pruning

A tree that keeps splitting until its leaves are pure gets every one of its own rows right. So why
would anyone cut branches off it?

After this lesson you can:

- recognise overfitting from two accuracy curves;
- carry out pre-pruning and post-pruning by hand;
- say why the score that you pruned by is not the score to report.
"""

# %% [markdown] tags=["zh"]
r"""
# 06 · 剪枝

一直划分到每个叶结点都纯为止，决策树就能把训练样本全部分对。既然已经满分，为什么还要剪掉一些分支？

学完本课，你能：

- 从两条精度曲线上看出过拟合；
- 手算预剪枝和后剪枝的每一步；
- 说清为什么剪枝时用的那个精度，不能当作最终成绩。
"""

# %%
import pandas as pd

import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. Full marks on the wrong exam

We grow a tree to predict rows that it has not seen. To find out how well it does that, hide some
rows from it. The tree grows on the **training set**; the rows held out are the **validation set**.

The table credit-g has 1,000 loans, each marked good or bad. `dt.holdout` sets aside 30% of each
class at random.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 背熟原题不等于学会

生成决策树，是为了预测没见过的样本。要知道它做得怎样，就得先藏起一部分样本：用来生成树的叫**训练集**（training set），留出来的叫**验证集**（validation set）。

credit-g 数据集有 1000 笔贷款，每笔标为“好”或“差”。`dt.holdout` 从每一类中随机留出 30%。
"""

# %%
credit = dt.load("credit-g")
credit_train, credit_validation = dt.holdout(credit, share=0.3, seed=0)

deep = dt.grow(credit_train, method="cart")
print(f"{deep.n_leaves} leaves, depth {deep.depth}")

# %% [markdown] tags=["en"]
r"""
The **depth** is the most questions on the way to any leaf. Some columns here are numbers, which
the tree splits by asking "is it at most this much?"; lesson 08 shows how.

> The table is H. Hofmann's (CC BY 4.0). A correction to the meaning of its codes has been published
> (Grömping, 2019), so we use it to show overfitting, and conclude nothing about borrowers.

A tree's **accuracy** on some rows is the share of them that it gets right.
"""

# %% [markdown] tags=["zh"]
r"""
树的**深度**（depth）是从根结点到叶结点最多要问几个问题。这里有些属性是数值，树用“是否不超过某个值”来划分，第 08 课再细讲。

> 数据来自 H. Hofmann（CC BY 4.0）。它的编码含义后来有过勘误（Grömping，2019），所以我们只用它演示过拟合，不对借款人下任何结论。

分对的样本所占的比例，叫作**精度**（accuracy）。
"""


# %%
def accuracy(tree, table):
    """The share of the rows whose class, in the last column, the tree gets right."""
    return (tree.predict(table) == table.iloc[:, -1]).mean()


print("training", f"{accuracy(deep, credit_train):.1%}")
print("validation", f"{accuracy(deep, credit_validation):.1%}")

# %% tags=["claims"]
assert (len(credit), len(credit_train), deep.n_leaves, deep.depth) == (1000, 700, 136, 17)
assert deep.score(credit_train) == 1
assert deep.score(credit_validation) == accuracy(deep, credit_validation) == 200 / 300
assert credit_validation.iloc[:, -1].value_counts(normalize=True).max() == 0.7
assert credit_validation.iloc[:, -1].mode()[0] in ("good", "好")

# %% [markdown] tags=["en"]
r"""
Perfect on the training rows, and 66.7% on new ones. (From here on we use `tree.score(table)`, which
gives the same number.) Yet 70% of the loans are good, so answering "good" every time would beat this tree!

It has learned accidents of its 700 rows as if they were rules. That is **overfitting**. The opposite
fault, a tree too simple to catch the real pattern, is **underfitting**.

**Predict.** We stop the tree at a depth limit, and raise the limit a step at a time. After your guess, see also
whether the training accuracy ever falls.
"""

# %% [markdown] tags=["zh"]
r"""
训练集上满分，换成新样本只有 66.7%。（以后直接用 `tree.score(table)`，结果一样。）要知道，70% 的贷款本来就是“好”，闭着眼一律答“好”都比这棵树强！

它把 700 个训练样本里的巧合当成了规律，这就是**过拟合**（overfitting）。反过来，树太简单，连真正的规律也没学到，叫作**欠拟合**（underfitting）。

**先猜一猜。** 给树规定一个最大深度，再一级一级地放宽。猜完之后，顺便看看训练集精度会不会下降。
"""

# %%
dt.guess("06/best-depth", dt.explore(dt.scenes.overfitting()))

# %% tags=["claims"]
by_depth = [dt.grow(credit_train, method="cart", max_depth=d) for d in range(18)]
on_train = [t.score(credit_train) for t in by_depth]
on_validation = [round(t.score(credit_validation), 3) for t in by_depth]
assert on_train == sorted(on_train)
assert on_validation[:4] == [0.7, 0.7, 0.7, 0.727] and max(on_validation[5:]) < 0.7
assert max(on_validation) == 0.727 and by_depth[3].n_leaves == 8
assert round(700 / deep.n_leaves) == 5

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The training accuracy never falls: after a split each child takes its own majority, which cannot get
fewer of its rows right. The validation accuracy peaks at depth 3, with 72.7% from only 8 leaves. From
depth 5 on it stays under 70%.

The bars show why. Deep nodes are slivers, and the full tree has about 5 rows a leaf. Among so few
rows, some column will separate the classes by luck.

</details>

Depth is one of four usual limits on growth. Most sources count them all as **pre-pruning**, since they stop a
branch before it is grown.

| Option | Limit |
|:--|:--|
| `max_depth` | Ask at most this many questions on the way to a leaf. |
| `min_leaf` | Make no split that leaves a branch with fewer rows than this. |
| `max_leaves` | Make the most useful split first, and stop at this many leaves. |
| `min_gain` | Split only where the impurity falls by more than this: Li Hang's $\varepsilon$. |
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

训练集精度从不下降：划分后每个子结点各取自己的多数类，分对的样本不会变少。验证集精度在深度为 3 时最高，只用 8 个叶结点就达到 72.7%；从深度 5 起一直低于 70%。

看色块就明白了：越往下结点越窄，完整的树平均每个叶结点只有约 5 个样本。样本这么少，总有某个属性碰巧能把它们分开。

</details>

限制树的生长，常用的办法有四种，限制深度只是其中之一。它们都是在分支长出来之前就叫停，所以多数资料把它们都归入**预剪枝**（pre-pruning）。

| 参数 | 含义 |
|:--|:--|
| `max_depth` | 最大深度：从根结点到叶结点最多问几个问题 |
| `min_leaf` | 叶结点的最少样本数：会让某个分支少于此数的划分，一律不做 |
| `max_leaves` | 叶结点数的上限：收益最大的划分先做，达到上限为止 |
| `min_gain` | 增益的阈值：不纯度的下降量超过它才划分，即李航书中的 $\varepsilon$ |
"""


# %%
def report(trees, train, validation):
    rows = [(tree.n_leaves, tree.score(train), tree.score(validation)) for tree in trees.values()]
    return pd.DataFrame(rows, list(trees), ["leaves", "training", "validation"]).round(3)


limited = {
    "max_depth=3": dt.grow(credit_train, method="cart", max_depth=3),
    "min_leaf=20": dt.grow(credit_train, method="cart", min_leaf=20),
    "max_leaves=8": dt.grow(credit_train, method="cart", max_leaves=8),
    "min_gain=0.02": dt.grow(credit_train, method="cart", min_gain=0.02),
}
report(limited, credit_train, credit_validation)

# %% tags=["claims"]
assert all(tree.score(credit_validation) > 200 / 300 for tree in limited.values())
assert limited["min_gain=0.02"].n_leaves == 2
assert dt.grow(credit_train, method="cart", min_gain=0.01).n_leaves == 97

# %% [markdown] tags=["en"]
r"""
All four beat the full tree's 66.7%. But someone must choose each number, and it applies to good and bad branches
alike: `min_gain=0.02` gives 2 leaves, and 0.01 gives 97. Zhou's two kinds of **pruning** let the validation rows
decide instead, node by node.
"""

# %% [markdown] tags=["zh"]
r"""
四棵树都胜过完整的树的 66.7%。不过这些数值得由人来定，而且是“一刀切”，不管分支有没有用：`min_gain` 取 0.02 只剩 2 个叶结点，取 0.01 却有 97 个。西瓜书讲的两种**剪枝**（pruning）则是让验证集一个结点一个结点地做决定。
"""

# %% [markdown] tags=["en"]
r"""
## 2. A tree small enough to prune by hand

Zhou divides his 17 watermelons into 10 for training and 7 for validation. At the root of the
training set, two columns tie for the highest gain.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 一棵可以手算的小树

西瓜书把 17 个西瓜分成 10 个训练样本和 7 个验证样本。先看训练集的根结点：有两个属性的信息增益并列最大。
"""

# %%
train = dt.load("watermelon-2.0-train")
validation = dt.load("watermelon-2.0-validation")
dt.scores(train)[["gain"]].T.round(3)

# %% [markdown] tags=["en"]
r"""
Both color and navel are right choices. dtviz gives a tie to the first column, color, but the book's
figure 4.5 starts with navel. Reordering the columns will not do, since no one order gives both figures
4.4 and 4.5. So we name the root with `force=`, and leave every other split to the algorithm.
With `rows=`, the drawing also says how many validation melons reach each node, and how many of those the tree gets wrong.
"""

# %% [markdown] tags=["zh"]
r"""
选“色泽”或“脐部”都对。并列时 dtviz 取靠前的属性，也就是“色泽”，而书上的图 4.5 选的是“脐部”。调整列的顺序也不是办法：没有哪一种顺序能同时得到图 4.4 和图 4.5。所以我们用 `force=` 指定根结点，其余的划分仍由算法决定。画图时加上 `rows=`，还能看到每个结点有几个验证样本到达，其中几个被分错。
"""

# %%
as_in_book = {(): "navel"}  # () is the path to the root
full = dt.grow(train, force=as_in_book)
dt.draw(full, rows=validation)

# %%
validation.assign(**{"prediction": full.predict(validation)})

# %% tags=["claims"]
assert dt.grow(train).steps[0].ties == ["color", "navel"]
assert dt.grow(train).steps[0].column == "color"
assert (len(train), len(validation), full.n_leaves, full.score(train)) == (10, 7, 11, 1)


def right(tree):
    return validation.index[tree.predict(validation) == validation["good"]].tolist()


assert right(full) == [4, 11, 12] and round(3 / 7, 3) == 0.429

# %% [markdown] tags=["en"]
r"""
Compare the last two columns. The tree fits all 10 training melons, but of the 7 new ones it gets only
4, 11 and 12 right: $3/7 = 42.9\%$. We can act while the tree grows, or afterwards.

## 3. Pre-pruning: ask before each split

Zhou's pre-pruning picks the best split as usual, then tries it on the validation set:

1. Leave the node as a leaf, and measure the validation accuracy.
2. Split it, make each child a leaf, and measure again.
3. Keep the split **only if the accuracy rises**. Otherwise the node stays a leaf for good.

A leaf's answer always comes from its *training* rows. The validation rows only judge.
"""

# %% [markdown] tags=["zh"]
r"""
对比最后两列：这棵树分对了全部 10 个训练样本，7 个新瓜却只分对编号 4、11、12 三个，精度为 $3/7 = 42.9\%$。补救的时机有两个：边生成边剪，或者生成之后再剪。

## 3. 预剪枝：划分之前先问一问

西瓜书的预剪枝照常选出最优划分属性，但要先拿到验证集上试一试：

1. 不划分，把当前结点当作叶结点，算出验证集精度；
2. 划分一次，把各个子结点当作叶结点，再算一次；
3. **只有精度提高了才划分**，否则这个结点就此成为叶结点。

注意，叶结点的类别标记始终由**训练样本**决定，验证样本只当裁判。
"""

# %% [markdown] tags=["en"]
r"""
Try the root by hand. As a leaf it holds 5 good and 5 bad melons; the tie goes to the first class,
yes. That is right for validation melons 4, 5 and 8, so 3 of 7. Now split on navel:

| navel | training yes : no | leaf says | validation melons |
|:--|:--|:--|:--|
| sunken | 3 : 1 | yes | 4 ✓, 5 ✓, 13 ✗ |
| slightly sunken | 2 : 2 | yes | 8 ✓, 9 ✗ |
| flat | 0 : 2 | no | 11 ✓, 12 ✓ |

The accuracy rises from $3/7$ to $5/7 = 71.4\%$, so the split is made.

**Predict.** Giving `dt.grow` the validation rows turns pre-pruning on. In the figure, the lit rows are those
whose prediction a split would change.
"""

# %% [markdown] tags=["zh"]
r"""
手算一下根结点。不划分时，好瓜、坏瓜各 5 个，持平取先出现的类别“是”。验证集中编号 4、5、8 被分对，7 个中分对了 3 个。再按“脐部”划分：

| 脐部 | 训练样本 是 : 否 | 类别标记 | 验证样本 |
|:--|:--|:--|:--|
| 凹陷 | 3 : 1 | 是 | 4 ✓，5 ✓，13 ✗ |
| 稍凹 | 2 : 2 | 是 | 8 ✓，9 ✗ |
| 平坦 | 0 : 2 | 否 | 11 ✓，12 ✓ |

验证集精度从 $3/7$ 升到 $5/7 = 71.4\%$，所以划分。

**先猜一猜。** 把验证集交给 `dt.grow` 就开启了预剪枝。图中高亮的样本，预测会因划分而改变。
"""

# %%
pre = dt.grow(train, force=as_in_book, validation=validation)
dt.guess("06/mixed-children", dt.explore(pre, step=1))

# %% tags=["claims"]
assert right(dt.grow(train, max_depth=0)) == [4, 5, 8] and right(pre) == [4, 5, 8, 11, 12]
assert [n.counts.tolist() for n in pre.children(pre.root)] == [[3, 1], [2, 2], [0, 2]]
assert [list(rows.index) for _, rows in validation.groupby("navel", sort=False)] == [
    [4, 5, 13],
    [8, 9],
    [11, 12],
]
tried = pre.pre_pruning.steps
assert [(s.column, round(s.after, 3), s.pruned) for s in tried] == [
    ("navel", 0.714, False),
    ("color", 0.571, True),
    ("stem", 0.714, True),
]
assert validation.loc[5, "color"] == "pale" and pre.n_leaves == 3

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Neither child is split. Under sunken, asking color would turn melon 5 from right to wrong, and the accuracy would drop
to 57.1%. Under slightly sunken, asking stem leaves it at 71.4%, and no change is not a rise.

The result is figure 4.6. A tree with a single question is called a **decision stump**.

</details>

Pre-pruning is cheap, because refused branches are never grown. But it looks only one split ahead. See
what that does on credit-g:
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

两个子结点都不再划分。在“凹陷”分支按“色泽”划分，编号 5 由对变错，精度降到 57.1%；在“稍凹”分支按“根蒂”划分，精度仍是 71.4%，持平不算提高。

得到的就是图 4.6。这种只有一层划分的树叫**决策树桩**（decision stump）。

</details>

预剪枝很省事，被否决的分支根本不必生成。可是它只往前看一步。在 credit-g 上试试：
"""

# %%
dt.grow(credit_train, method="cart", validation=credit_validation)

# %% tags=["claims"]
assert dt.grow(credit_train, method="cart", validation=credit_validation).n_leaves == 1
assert by_depth[1].predict(credit).nunique() == 1

# %% [markdown] tags=["en"]
r"""
Not a single question! Good loans are the majority on both sides of the first split, so no prediction
changes and the split is refused. Yet we saw that two levels further down the accuracy reaches 72.7%.
A split can be useless alone and open the way to good ones, as with XOR in lesson 03. **Pre-pruning can
underfit.**

## 4. Post-pruning: grow first, then cut

**Post-pruning** grows the whole tree, then visits each split, the deepest first:

1. Measure the validation accuracy of the tree as it stands.
2. Replace the node and all below it, its **subtree**, by one leaf, and measure again.
3. Keep the cut **only if the accuracy rises**.

This kind is called **reduced-error pruning**.
"""

# %% [markdown] tags=["zh"]
r"""
一个问题都没问！第一次划分后，两边仍是“好”占多数，预测毫无变化，于是划分被否决。可我们刚才看到，再往下两层，精度就能到 72.7%。有的划分本身没有收益，却是后续划分的铺垫，第 03 课的异或问题就是这样。所以，**预剪枝有欠拟合的风险**。

## 4. 后剪枝：先长成，再修剪

**后剪枝**（post-pruning）先生成完整的树，再自底向上考察每个内部结点：

1. 算出当前这棵树的验证集精度；
2. 把该结点连同它下面的部分，即它的**子树**（subtree），换成一个叶结点，再算一次；
3. **只有精度提高了才剪掉**。

这种做法又叫**错误率降低剪枝**（reduced-error pruning）。
"""

# %% [markdown] tags=["en"]
r"""
Only the validation rows that reach the node can change, so count those alone. The deepest split in
our tree asks about texture. Melons 8 and 9 reach it, and it gets both wrong. As a leaf (1 : 1, so
yes) it gets melon 8 right. One more right answer: $3/7$ becomes $4/7$, and we cut.

**Predict.** The figure starts just after that cut. Section 2 has the full tree, if you want to work the rest out.
"""

# %% [markdown] tags=["zh"]
r"""
预测可能改变的只有到达该结点的验证样本，所以数它们就够了。最深的划分是“纹理”，编号 8、9 到达这里，而且都被分错。换成叶结点（1 : 1，标记为“是”）后，编号 8 就对了。多对一个，精度从 $3/7$ 升到 $4/7$，于是剪枝。

**先猜一猜。** 图中刚刚剪完这一处。想先手算其余几步的话，完整的树在第 2 节。
"""

# %%
pruning = dt.prune(full, "reduced-error", validation)
dt.guess("06/next-cuts", dt.explore(pruning, step=1))

# %% tags=["claims"]
first = pruning.steps[0]
assert validation.index[first.trial.places].tolist() == [8, 9]
assert right(full.cut([first.node.id])) == [4, 8, 11, 12]
assert first.node.counts.tolist() == [1, 1]
assert [(s.column, round(7 * s.before), round(7 * s.after), s.pruned) for s in pruning.steps] == [
    ("texture", 3, 4, True),
    ("color", 4, 4, False),
    ("color", 4, 5, True),
    ("stem", 5, 5, False),
    ("navel", 5, 3, False),
]
assert pruning.steps[2].path == ("sunken",) and pruning.tree.n_leaves == 7
assert dt.prune(full, "reduced-error", validation, on_tie="prune").tree.rules() == pre.rules()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Post-pruning cuts texture, and color under sunken, which brings it to 71.4% too. But cutting the other color,
or stem, would change nothing, so both stay. That is figure 4.7, with 7 leaves.

In both methods a tie leaves things as they are: unsplit in one, uncut in the other. Many authors
give a tie to the smaller tree instead. Add `on_tie="prune"` to the call, and you do get the stump.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

后剪枝剪掉了“纹理”和“凹陷”分支下的“色泽”，精度同样升到 71.4%；而剪掉另一个“色泽”或“根蒂”，精度不变，于是都保留。这就是图 4.7，有 7 个叶结点。

两种方法在持平时都维持现状：预剪枝是不划分，后剪枝是不剪。也有不少人主张持平时取更小的树。在调用里加上 `on_tie="prune"`，得到的就是那个树桩。

</details>
"""

# %%
trees = {"unpruned": full, "pre-pruned": pre, "post-pruned": pruning.tree}
report(trees, train, validation)

# %% tags=["claims"]
unforced = dt.grow(train)
others = (
    unforced,
    dt.grow(train, validation=validation),
    dt.prune(unforced, validation=validation).tree,
)
assert [len(right(t)) for t in others] == [2, 4, 4]
assert [len(right(t)) for t in trees.values()] == [3, 5, 5]

# %% [markdown] tags=["en"]
r"""
Both methods give up training accuracy and gain validation accuracy. Post-pruning judges a split with
its whole subtree in place, so it underfits less often; the price is growing the full tree first.

Do not read much into seven melons. Without `force=`, the three trees get 2, 4 and 4 right instead of
3, 5 and 5, all because one tie went the other way.
"""

# %% [markdown] tags=["zh"]
r"""
两种剪枝都是牺牲训练集精度，换来验证集精度。后剪枝考察一个划分时，能看到它下面的整棵子树，因此不容易欠拟合；代价是得先把整棵树生成出来。

不过，7 个西瓜说明不了太多。不用 `force=` 的话，三棵树分别分对 2、4、4 个，而不是 3、5、5 个，起因只是并列时换了一种选法。
"""

# %% [markdown] tags=["en"]
r"""
## 5. Prune it yourself

Here is the full tree again, with the post-pruned tree as the rival to beat. Click any question to see the
validation rows whose prediction a cut would change, then press **Prune**; **Undo** takes a move back. You can also split a leaf on any column that you like.

**Predict.** Take a guess, then try to beat the rival.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 自己动手剪

下面还是那棵未剪枝的树。作为对照，同时给出了后剪枝的结果。点击任一内部结点，可以看到剪掉它会改变哪些验证样本的预测，想好了再点“剪枝”；点“撤销”可以退回一步。你也可以任选属性，重新划分某个叶结点。

**先猜一猜。** 先猜一个数，再动手试试能不能胜过后剪枝。
"""

# %%
dt.guess("06/by-hand", dt.build(train, validation=validation, force=as_in_book, from_full=True))

# %% tags=["claims"]
by_hand = dt.build(train, validation=validation)
for path, column in [((), "navel"), ("sunken", "texture"), ("slightly sunken", "sound")]:
    by_hand.split(path, column)
assert by_hand.tree.score(validation) == 1

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

You can get all 7. Prune the nodes under sunken and under slightly sunken, then ask about texture under sunken, and about sound under
slightly sunken. But you found that tree by looking at the validation score again and again. Would it
get the *next* seven melons right? Read on.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

7 个可以全部判对。把“凹陷”和“稍凹”下的两棵子树都剪掉，再在“凹陷”下按“纹理”划分，在“稍凹”下按“敲声”划分即可。不过，这棵树是你盯着验证集精度一次次试出来的。再来 7 个新瓜，它还能全对吗？请看下一节。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## The trap

**A tuned validation score is not a test score.** We kept exactly those cuts that pleased the
validation rows, including cuts that pleased them by luck. They are no longer unseen. An honest score
needs a third part, the **test set**, which takes part in no decision.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

**拿剪枝用过的验证集精度当最终成绩。** 我们专挑对验证集有利的地方剪，其中有些只是碰巧有利，验证集已经不算“没见过”了。要得到可信的成绩，还得留出第三份样本，叫作**测试集**（test set），它不参与任何决定。
"""


# %%
def experiment(seed):
    # 500 rows to grow with, 250 to prune with, 250 to test with
    rest, test = dt.holdout(credit, share=1 / 4, seed=seed)
    growing, judging = dt.holdout(rest, share=1 / 3, seed=seed)
    grown = dt.grow(growing, method="cart")
    pruned = dt.prune(grown, "reduced-error", judging).tree
    scores = [(tree.score(judging), tree.score(test)) for tree in (grown, pruned)]
    return pd.DataFrame(scores, ["unpruned", "post-pruned"], ["validation", "test"])


runs = [experiment(seed) for seed in range(40)]
(sum(runs) / len(runs)).round(3)

# %% tags=["claims"]
mean = sum(runs) / len(runs)
assert mean.round(3).to_numpy().tolist() == [[0.683, 0.673], [0.773, 0.709]]
assert (mean.iloc[1] - mean.iloc[0]).round(2).tolist() == [0.09, 0.04]
assert sum(run.iloc[1, 0] > run.iloc[1, 1] for run in runs) == 39

# %% [markdown] tags=["en"]
r"""
These are averages over 40 random divisions. The unpruned tree saw neither part, and scores about the
same on both. The pruned tree claims 77.3% on validation and delivers 70.9% on test; its validation
score is the higher one in 39 of the 40 runs.

Pruning did help, but by about 4 points, not 9, and the result is barely better than always answering
"good". Only the test set could tell us that.

**A smaller slip** is to turn the pre-pruning test around. It *splits* when the accuracy rises;
post-pruning *cuts* when it rises. Either way, a change must earn its place.

## Exercises

**1.** Pre-prune a tree by hand, node by node. Remember which rows give a leaf its answer, and which rows judge it.
"""

# %% [markdown] tags=["zh"]
r"""
表中是 40 次随机划分的平均值。未剪枝的树对两份样本都一无所知，两个精度相差不多。剪枝后的树在验证集上号称 77.3%，到测试集上只有 70.9%；40 次里有 39 次都是验证集精度偏高。

剪枝确实有用，但只提高了约 4 个百分点，而不是 9 个，结果也只比一律答“好”略强一点。没有测试集，这些都无从知道。

**另一个常见的错误**是把预剪枝的条件记反。预剪枝是精度提高才**划分**，后剪枝是精度提高才**剪掉**。记住一句话就行：有好处才改动。

## 练习

**1.** 逐个结点手算预剪枝。想清楚：叶结点的标记由哪些样本决定，精度又在哪些样本上计算。
"""

# %%
dt.exercise("pre-prune", seed=1)

# %% [markdown] tags=["en"]
r"""
**2.** Now post-prune a tree, from the bottom up. After a cut, go on with the tree as it then stands.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 再自底向上手算后剪枝。每剪一处，后面都要以剪过的树为准。
"""

# %%
dt.exercise("post-prune", seed=2)

# %% [markdown] tags=["en"]
r"""
**3.** Post-prune one more tree with no prompts, as an exam would ask it, and give only the final accuracy.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 再做一道后剪枝。这次像考试一样没有分步提示，只需给出最终的精度。
"""

# %%
dt.exercise("pruning", seed=1)

# %% [markdown] tags=["en"]
r"""
**4.** Write the test at the heart of post-pruning: given the validation rows at a node, should its
subtree become a leaf? Mind the tie.
"""

# %% [markdown] tags=["zh"]
r"""
**4.** 写出后剪枝最核心的那个判断：已知到达某结点的验证样本，该不该把它的子树换成叶结点？别忘了持平的情形。
"""

# %%
dt.exercise("write-should-prune")


# %%
def my_should_prune(truth, subtree_says, leaf_says):
    return ...  # replace this line with your code


dt.exercise("write-should-prune").check(my_should_prune)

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
dt.quiz(6)

# %% tags=["claims"]
xor = pd.DataFrame({"p": list("aabb"), "q": list("abab"), "r": list("abba")})
assert dt.grow(xor, validation=xor).n_leaves == 1 and dt.grow(xor, max_depth=1).score(xor) == 0.5
assert dt.prune(dt.grow(xor), "reduced-error", xor).tree.score(xor) == 1
taught = pd.DataFrame({"p": list("aaaaabb"), "r": list("yyyyynn")})
judges = pd.DataFrame({"p": list("aaab"), "r": list("ynnn")})
(step,) = dt.prune(dt.grow(taught), "reduced-error", judges).steps
assert (4 * step.before, 4 * step.after, step.pruned) == (2, 1, False)
assert dt.prune(deep, "reduced-error", credit_train).tree.n_leaves == deep.n_leaves

# %% [markdown] tags=["en"]
r"""
## Summary

- A tree grown to the end overfits: its training accuracy keeps rising while its accuracy on new rows does not.
- Pre-pruning stops growth early: by a limit, or by splitting only if the validation accuracy rises. It is cheap, but looks one step ahead and can underfit.
- Post-pruning grows everything, then cuts from the bottom up wherever the validation accuracy rises.
- Grow on the training set, decide on the validation set, and report the test set.

## In the books

Zhou, *Machine Learning*: section 4.3, with table 4.2 and figures 4.5 to 4.7; sections 2.1 and 2.2 for
overfitting and holding rows out. Li Hang, *Statistical Learning Methods*, prunes in another way in section 5.4.

That way comes next: instead of asking the validation rows about every node, put a price on each leaf.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 一直长到底的树容易过拟合：训练集精度不断上升，在新样本上却没有长进。
- 预剪枝：提前停止生长，可以设定深度等限制，也可以规定验证集精度提高才划分。开销小，但只看一步，可能欠拟合。
- 后剪枝：先生成完整的树，再自底向上，验证集精度提高就剪掉。
- 训练集用来生成，验证集用来做决定，测试集用来报告成绩。

## 对照教材

周志华《机器学习》4.3 节，表 4.2，图 4.5 至 4.7；过拟合与留出法见 2.1 节和 2.2 节。李航《统计学习方法》5.4 节讲的是另一种剪枝。

下一课就讲这种方法：不再逐个结点去问验证集，而是给每个叶结点标一个价。
"""
