# %% [raw]
# tables = ["watermelon-2.0a", "vote"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "Complete rows:" = "完整的样本："
# "{rho:.3f} × {known_gain:.3f} = {rho * known_gain:.3f}" = "{rho:.3f} × {known_gain:.3f} = {rho * known_gain:.3f}"
# "Missing cells: {blank.mean():.1%}" = "缺失的单元格：{blank.mean():.1%}"
# "Rows with a gap: {blank.any(axis=1).sum()} of {len(vote)}" = "有缺失值的样本：{len(vote)} 个中有 {blank.any(axis=1).sum()} 个"
# "Weighting: {mean(weighted):.1%}, dropping: {mean(dropped):.1%}" = "加权：{mean(weighted):.1%}，丢弃：{mean(dropped):.1%}"

# %% [markdown] tags=["en"]
r"""
# 09 · Missing values

The tree asks about a melon's texture, and nobody wrote it down. Which branch should the melon take? Must we throw it away, along with everything that we do know about it?

After this lesson you can:

- compute the gain of a column that has gaps;
- divide a row among branches, both to grow a tree and to predict;
- say when this does better than dropping rows or filling the gaps.
"""

# %% [markdown] tags=["zh"]
r"""
# 09 · 缺失值处理

决策树问到纹理，偏偏这个瓜的纹理没有记录。它该走哪个分支？难道只能扔掉，连同它身上其他已知的信息？

学完本课，你能：

- 在属性值有缺失时计算信息增益；
- 在生成和预测时，把一个样本按权重分到各个分支；
- 说出这种做法何时胜过丢弃样本或填补空缺。
"""

# %%
import dtviz as dt

dt.language("en")
melons = dt.load("watermelon-2.0a")
melons

# %% [markdown] tags=["en"]
r"""
## 1. A few gaps spoil many rows

These are the melons of lesson 03 with 13 of their 102 cells rubbed out. pandas shows a **missing value** as `NaN`. The easy way out is to drop every row that has one. See what would be left.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 空缺不多，牵连不少

这是第 03 课的那批瓜，只是 102 个属性值里有 13 个被抹掉了。pandas 把**缺失值**（missing value）显示为 `NaN`。最省事的办法是把不完整的样本统统丢掉，看看还能剩下几个。
"""

# %%
print("Complete rows:", melons.dropna().index.tolist())

# %% [markdown] tags=["en"]
r"""
Four melons out of 17. To keep the others, we must answer two questions:

1. How do we **score** a column when some rows have no value in it?
2. Once a column is chosen, where do those rows **go**?

Both answers come from C4.5, and both use one idea. Give each row $x$ a **weight** $w_x$, which starts at 1. Wherever we used to count rows, we now add up their weights.
"""

# %% [markdown] tags=["zh"]
r"""
17 个瓜只剩 4 个。要想把其余的也用上，得解决两个问题：

1. 有些样本缺了某个属性，这个属性怎么**打分**？
2. 选定划分属性之后，缺了它的样本**往哪儿走**？

C4.5 用同一个想法回答了这两问：给每个样本 $x$ 一个**权重**（weight）$w_x$，初始为 1。以前凡是“数样本个数”的地方，现在都改成“把权重加起来”。
"""

# %% [markdown] tags=["en"]
r"""
## 2. Score a column on the rows that have it

Write $\tilde{D}$ ("D tilde") for the rows of $D$ whose value of column $a$ is known. They have no gaps in $a$, so we can find $\mathrm{Gain}(\tilde{D}, a)$ as usual.

But the question helps only the rows that can answer it. Their share of the weight is $\rho$ ("rho"). They gain $\mathrm{Gain}(\tilde{D}, a)$ and the rest gain nothing, so on average

$$\mathrm{Gain}(D, a) = \rho \times \mathrm{Gain}(\tilde{D}, a), \qquad \rho = \frac{\sum_{x \in \tilde{D}} w_x}{\sum_{x \in D} w_x}.$$
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 只用有值的样本打分

把 $D$ 中在属性 $a$ 上没有缺失的样本记为 $\tilde{D}$。在 $\tilde{D}$ 上，$\mathrm{Gain}(\tilde{D}, a)$ 照常可算。

不过，一个问题只对答得上来的样本有用。设这些样本的权重占比为 $\rho$，它们获得的增益是 $\mathrm{Gain}(\tilde{D}, a)$，其余样本一无所获，平均下来就是

$$\mathrm{Gain}(D, a) = \rho \times \mathrm{Gain}(\tilde{D}, a), \qquad \rho = \frac{\sum_{x \in \tilde{D}} w_x}{\sum_{x \in D} w_x}$$
"""

# %% [markdown] tags=["en"]
r"""
Take color. Melons 1, 5 and 13 lack it, so $\rho = 14/17$. The other 14 are 6 good and 8 bad, with entropy 0.985. They divide into 6 dark (4 good), 4 green (2 good) and 4 pale (none good):

$$\mathrm{Gain}(\tilde{D}, \text{color}) = 0.985 - \left(\frac{6}{14} \times 0.918 + \frac{4}{14} \times 1 + \frac{4}{14} \times 0\right) = 0.306,$$

$$\mathrm{Gain}(D, \text{color}) = \frac{14}{17} \times 0.306 = 0.252.$$
"""

# %% [markdown] tags=["zh"]
r"""
以“色泽”为例。1、5、13 号瓜缺了这一项，所以 $\rho = 14/17$。其余 14 个瓜 6 好 8 坏，信息熵为 0.985；其中乌黑 6 个（4 个好瓜），青绿 4 个（2 个好瓜），浅白 4 个（没有好瓜）。于是

$$\mathrm{Gain}(\tilde{D}, \text{色泽}) = 0.985 - \left(\frac{6}{14} \times 0.918 + \frac{4}{14} \times 1 + \frac{4}{14} \times 0\right) = 0.306$$

$$\mathrm{Gain}(D, \text{色泽}) = \frac{14}{17} \times 0.306 = 0.252$$
"""

# %%
known = melons[melons["color"].notna()]
rho = len(known) / len(melons)
known_gain = dt.gain(known, "good", "color")
print(f"{rho:.3f} × {known_gain:.3f} = {rho * known_gain:.3f}")

# %% [markdown] tags=["en"]
r"""
Without $\rho$, a column known for just one good and one bad melon could score a perfect 1 bit. With it, that column gets $2/17$ of a bit at most.

`dt.gain` and `dt.scores` multiply by $\rho$ for you, and call it `known_share`. Each column leaves out only its own gaps, so every melon counts somewhere.
"""

# %% [markdown] tags=["zh"]
r"""
为什么非乘 $\rho$ 不可？设想某个属性只有两个瓜有记录，恰好一好一坏，它就可能拿到 1 比特的满分；乘上 $\rho$，最多只剩 $2/17$ 比特。

`dt.gain` 和 `dt.scores` 会自动乘上 $\rho$，即下表的 `known_share`。每个属性只略去在它上面缺失的样本，所以每个瓜都派得上用场。
"""

# %%
dt.scores(melons, "good")[["known_share", "gain"]].round(3)

# %% tags=["claims"]
assert melons.isna().sum().sum() == 13 and melons.iloc[:, :-1].size == 102
assert len(melons.dropna()) == 4
assert melons.index[melons["color"].isna()].tolist() == [1, 5, 13]
good = (known["good"] == "yes").groupby(known["color"], observed=True).agg(["size", "sum"])
assert good.loc[["dark", "green", "pale"]].to_numpy().tolist() == [[6, 4], [4, 2], [4, 0]]
assert (round(dt.entropy([6, 8]), 3), round(dt.entropy([4, 2]), 3)) == (0.985, 0.918)
assert abs(dt.gain(melons, "good", "color") - rho * known_gain) < 1e-12
assert round(dt.gain(melons, "good", "texture"), 3) == 0.424

# %% [markdown] tags=["en"]
r"""
## 3. Send the row down every branch

Texture wins, with 0.424. But melons 8 and 10 have no texture. We could guess a branch for them, and might be wrong. Instead, we send a part of each down *every* branch.

**Predict.** How large should the parts be? After your guess, step forward.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 让样本同时进入所有分支

“纹理”以 0.424 胜出，可 8 号和 10 号瓜没有纹理的记录。硬猜一个分支，难免猜错；不如把它们拆开，每个分支都分一份。

**先猜一猜。** 每一份该有多大？猜完之后，一步步往下走。
"""

# %%
dt.guess("09/melon-eight", dt.explore(dt.scenes.dividing_rows(), step=1))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Melon 8 divides into 7/15, 5/15 and 3/15, and so does melon 10. A part-filled mark is a part of a row, and an empty one shows where a row has left. The branches end up weighing 7.933, 5.667 and 3.4, which add up to 17. Nothing is lost, and nothing is counted twice.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

8 号瓜按 7/15、5/15、3/15 分成三份，10 号瓜也一样。图中没有填满的标记就表示“一部分样本”，空心的表示样本已经离开。最后三个分支的权重是 7.933、5.667 和 3.4，合计仍是 17：既没有丢，也没有重复计算。

</details>
"""

# %% [markdown] tags=["en"]
r"""
Here is the rule. Let $\tilde{D}^v$ be the known rows that take branch $v$, and $\tilde{r}_v$ their share of the known weight. A row with a value keeps its weight. A row without one enters each branch $v$ with weight $\tilde{r}_v \cdot w_x$, where

$$\tilde{r}_v = \frac{\sum_{x \in \tilde{D}^v} w_x}{\sum_{x \in \tilde{D}} w_x}.$$

A part that meets another gap lower down is divided again.
"""

# %% [markdown] tags=["zh"]
r"""
写成规则：记 $\tilde{D}^v$ 为 $\tilde{D}$ 中进入第 $v$ 个分支的样本，$\tilde{r}_v$ 为它们在 $\tilde{D}$ 中的权重占比。取值已知的样本，权重不变；取值缺失的样本，以权重 $\tilde{r}_v \cdot w_x$ 进入每个分支，其中

$$\tilde{r}_v = \frac{\sum_{x \in \tilde{D}^v} w_x}{\sum_{x \in \tilde{D}} w_x}$$

分出去的一份如果在下层又遇到缺失，就再分一次。
"""

# %%
melons["texture"].value_counts(normalize=True).round(3)

# %% [markdown] tags=["en"]
r"""
## 4. Grow with parts of rows

Nothing else changes. Entropy needs only each class's share, and we can work that out from weights just as we did from counts. The *clear* branch holds 6 whole good melons and 7/15 of melon 8, so good weighs 6.467. Bad weighs 1.467: one whole melon, and 7/15 of melon 10.

**Predict.** Now think about the *blurry* branch. After your guess, step to the end.
"""

# %% [markdown] tags=["zh"]
r"""
## 4. 带着权重继续生成

其余步骤一概不变：信息熵只需要各类的比例，用权重算和用个数算是一回事。例如“清晰”分支里有 6 个完整的好瓜，加上 8 号瓜的 7/15，好瓜的权重是 6.467；坏瓜是 1 个，加上 10 号瓜的 7/15，共 1.467。

**先猜一猜。** 再来看纹理“模糊”的那个分支。猜完之后，走到最后一步看看。
"""

# %%
tree = dt.grow(melons, "good")
dt.guess("09/blurry-branch", dt.explore(tree, step=2))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

A fifth of melon 8, which is good, has arrived there. The node is no longer pure, so it is split, and gets a leaf that says *yes* on the strength of 0.2 of a melon. Parts of rows make trees bushier, which is one more reason to prune.

The finished tree is Zhou's figure 4.9.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

8 号是好瓜，它的五分之一来到了这里，结点不再是纯的，于是继续划分，还长出一个仅凭 0.2 个瓜就判为“是”的叶结点。可见拆分样本会让树更加枝繁叶茂，剪枝也就更有必要。

最终得到的就是西瓜书的图 4.9。

</details>
"""

# %%
print(tree)

# %% tags=["claims"]
splits = {step.path: step.column for step in tree.steps}
leaves = {tree.path(node): tree.answer(node) for node in tree.walk() if node.is_leaf}
assert splits | leaves == {  # figure 4.9
    (): "texture",
    ("clear",): "stem",
    ("clear", "curled"): "yes",
    ("clear", "slightly curled"): "color",
    ("clear", "slightly curled", "green"): "yes",
    ("clear", "slightly curled", "dark"): "touch",
    ("clear", "slightly curled", "dark", "hard and smooth"): "yes",
    ("clear", "slightly curled", "dark", "soft and sticky"): "no",
    ("clear", "slightly curled", "pale"): "yes",
    ("clear", "stiff"): "no",
    ("slightly blurry",): "sound",
    ("slightly blurry", "muffled"): "navel",
    ("slightly blurry", "muffled", "sunken"): "no",
    ("slightly blurry", "muffled", "slightly sunken"): "yes",
    ("slightly blurry", "muffled", "flat"): "yes",
    ("slightly blurry", "dull"): "no",
    ("slightly blurry", "crisp"): "no",
    ("blurry",): "color",
    ("blurry", "green"): "no",
    ("blurry", "dark"): "yes",
    ("blurry", "pale"): "no",
}
for level, n, total in [("clear", 7, 7.933), ("slightly blurry", 5, 5.667), ("blurry", 3, 3.4)]:
    rows = tree.rows_at(tree.node(level))
    weights = dict(zip(melons.index[rows.index], rows.weights, strict=True))
    assert abs(weights[8] - n / 15) < 1e-12 and weights[10] == weights[8]
    assert round(rows.weight, 3) == total
assert tree.classes == ("yes", "no") and tree.node("clear").counts.round(3).tolist() == [
    6.467,
    1.467,
]
assert round(tree.node("blurry", "dark").weight, 3) == 0.2
assert dt.grow(dt.load("watermelon-2.0")).node("blurry").is_leaf
assert tree.steps[-1].ties == ["color", "stem", "navel"]

# %% [markdown] tags=["en"]
r"""
## 5. Predict with a gap

A new melon can have gaps too, and the same rule serves. It divides as the training rows did, and each part goes on to a leaf. Then we add up the leaves' class shares, each times the weight that reached it. Here is a melon whose texture is unknown.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 预测时遇到缺失值

新样本也可能有缺失，办法还是一样：按训练时的比例拆开，每一份各自走到叶结点，再把这些叶结点的类别分布按权重加起来。下面这个瓜就不知道纹理。
"""

# %%
melon = {
    "color": "pale",
    "stem": "curled",
    "sound": "dull",
    "texture": None,
    "navel": "sunken",
    "touch": "hard and smooth",
}
dt.draw(tree, row=melon)

# %% [markdown] tags=["en"]
r"""
The largest part, 7/15, reaches a leaf that says *yes*. But the two smaller parts both say *no*, and together they weigh 8/15. So the answer is *no*, and only just. Had we filled the gap with the commonest texture, the tree would have said *yes* with no sign of doubt.
"""

# %% [markdown] tags=["zh"]
r"""
最大的一份（7/15）走到了“是”，但较小的两份都走到了“否”，合起来有 8/15，所以结论是“否”，只是很勉强。假如直接用最常见的“清晰”填上空缺，这棵树会毫不犹豫地回答“是”。
"""

# %% tags=["claims"]
import pandas as pd

chances = tree.predict_proba(pd.DataFrame([melon, melon | {"texture": "clear"}]))["yes"]
assert abs(chances[0] - 7 / 15) < 1e-12 and chances[1] == 1

# %% [markdown] tags=["en"]
r"""
## 6. Is it worth the trouble?

Let us measure. We take the 333 complete penguins, blank out cells at random, and grow trees of depth 3 in three ways:

- **weighting**, as in this lesson;
- **filling** each gap with the column's median or commonest value in the training rows;
- **dropping** every training row that has a gap.

Each tree is tested on 100 held-out birds, and we average ten trials. That makes 180 trees in all, so the figure may take a moment to appear.

**Predict.** After your guess, move the share from 0 to 50%, and see which way fails first. Then give the test rows gaps too: is filling as good as weighting?
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 这么麻烦，值得吗

做个实验。取 333 只记录完整的企鹅，随机抹掉一部分属性值，再用三种办法各生成一棵深度为 3 的树：

- **加权**（weighting）：本课的做法；
- **填补**（filling）：用训练集里该属性的中位数或最常见的取值补上空缺；
- **丢弃**（dropping）：去掉所有不完整的训练样本。

每棵树都在留出的 100 只企鹅上测试，重复十次取平均。一共要生成 180 棵树，图可能要稍等片刻才出来。

**先猜一猜。** 猜完之后，把缺失比例从 0 拖到 50%，看看哪种办法最先撑不住。再让测试样本也有缺失，填补还比得上加权吗？
"""

# %%
dt.guess("09/half-blank", dt.explore(dt.scenes.drop_fill_or_weigh()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Dropping fails first. A row survives only if all six of its cells do, which at 50% is one chance in 64. Our trials are left with about 5 of their 233 training rows, and accuracy is 67.9%. Weighting still scores 96.4%. Filling keeps up while gaps are few, and ends at 91.3%.

With gaps in the test rows all three suffer, for no method can bring back what was not measured. Weighting suffers least: 78.2% against filling's 67.1%. (The tree grown by dropping cannot drop a test row, so it divides it.)

This is one table, with gaps made by pure chance and the simplest kind of filling. Real data may behave differently, as we see next.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

丢弃最先撑不住。六个属性一个不缺，样本才留得下来；缺失 50% 时，这个概率只有 1/64。这十次实验里，233 个训练样本平均只剩 5 个，精度跌到 67.9%，而加权仍有 96.4%。填补在缺失不多时与加权不相上下，最后降到 91.3%。

测试样本也有缺失时，三种办法都会变差，毕竟没测到的信息谁也变不出来。加权受的影响最小，为 78.2%，填补则是 67.1%。（测试样本不能丢，所以“丢弃”法的树在预测时也按权重拆分。）

不过这只是一个数据集，缺失完全随机，填补也用的是最简单的一种。真实数据未必如此，下面就是一例。

</details>
"""

# %% tags=["claims"]
from dtviz.scenes.values.gaps import DEPTH, PERCENTS, REPEATS, trials

assert (DEPTH, REPEATS, 3 * REPEATS * len(PERCENTS), PERCENTS[-1] / 100) == (3, 10, 180, 0.5)
assert len(dt.load("penguins").dropna()) == 333 and trials(50).blanks.shape == (233, 6)
whole, gappy = trials(50).accuracy.mean(axis=0).round(3).tolist()
assert whole == [0.964, 0.913, 0.679] and gappy[:2] == [0.782, 0.671]
assert round(trials(50).complete) == 5 and trials(0).accuracy.mean() > 0.95
for share in PERCENTS[1:]:
    for weighting, filling, dropping in trials(share).accuracy.mean(axis=0):
        assert weighting > filling > dropping
weighting, filling, _ = trials(20).accuracy.mean(axis=0)[0]
assert weighting - filling < 0.01

# %% [markdown] tags=["en"]
r"""
## The trap

It is a common habit to call `dropna()` before anything else. **A tree does not need rows to be dropped**, and the habit costs more rows than you would think. The table *vote* records how each member of the US House of Representatives voted on 16 questions in 1984, and the member's party, which is the target. A gap means that the member voted neither yes nor no.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

不少人拿到数据，先顺手来一句 `dropna()`。其实**决策树并不需要丢弃样本**，而且这一丢，往往比想象的多得多。vote 数据集记录了 1984 年美国众议员的 16 次表决和各人的党派，要预测的是党派。空缺表示既没赞成也没反对。
"""

# %%
vote = dt.load("vote")
blank = vote.drop(columns="Class").isna().to_numpy()
print(f"Missing cells: {blank.mean():.1%}")
print(f"Rows with a gap: {blank.any(axis=1).sum()} of {len(vote)}")

# %% [markdown] tags=["en"]
r"""
Only 5.6% of the cells are missing, yet dropping would lose 203 of the 435 members. Does it lose accuracy too? We grow a tree both ways, on ten different hold-outs.
"""

# %% [markdown] tags=["zh"]
r"""
缺失的单元格只占 5.6%，丢弃却要损失 435 人中的 203 人。精度会不会也跟着下降？随机留出十次，两种办法各试一遍。
"""

# %%
from statistics import mean

weighted, dropped = [], []
for seed in range(10):
    train, test = dt.holdout(vote, seed=seed)
    weighted.append(dt.grow(train, "Class", max_depth=3).score(test))
    dropped.append(dt.grow(train.dropna(), "Class", max_depth=3).score(test))
print(f"Weighting: {mean(weighted):.1%}, dropping: {mean(dropped):.1%}")

# %% [markdown] tags=["en"]
r"""
Here it does not: the two are level. One vote, on freezing physicians' fees, nearly gives away the party, and half the rows are plenty to find it. You seldom know that in advance, and weighting did not need the luck.

Weighting has its own blind spot. It assumes that rows with a gap are like the rows without. If a gap *means* something, such as a test that the doctor saw no need for, make it a value of its own with `fillna("unknown")`, so that the tree can ask about it.
"""

# %% [markdown] tags=["zh"]
r"""
这一次没有，两者不相上下。原因是单凭“冻结医生收费”这一次表决，就几乎能断定党派，一半样本足以发现这一点。但这种好运气事先很难知道，而加权不必靠它。

加权也有盲区：它假定有缺失的样本和没有缺失的样本是相似的。如果“缺失”本身就有含义，比如医生认为没必要才没做某项检查，那就该用 `fillna("未知")` 把它变成一个单独的取值，让决策树能够问到它。
"""

# %% tags=["claims"]
assert abs(mean(weighted) - mean(dropped)) < 0.005
stump = dt.grow(vote.dropna(), max_depth=1)
assert stump.steps[0].column == "physician-fee-freeze" and stump.score(vote) > 0.95
assert blank.shape == (435, 16) and blank.any(axis=1).sum() == 203
assert dt.grow(vote.fillna("unknown"), max_depth=1).n_leaves == 3

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Work out the gain of a column with gaps: first the gain on the known rows, then $\rho$.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 计算有缺失值的属性的信息增益：先在无缺失的样本上算，再乘 $\rho$。
"""

# %%
dt.exercise("missing-values", seed=9)

# %% [markdown] tags=["en"]
r"""
**2.** Here is another. Take care over the entropy before the split: which rows does it belong to?
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 再来一题。留神划分前的信息熵：它该用哪些样本来算？
"""

# %%
dt.exercise("missing-values", seed=21)

# %% [markdown] tags=["en"]
r"""
**3.** Write `my_divide_weight(weight, branch_weights)`. It takes the weight of a row with a gap, and the known weight in each branch. It returns the row's weight in each branch. For melon 8 the arguments are `1` and `[7, 5, 3]`, but a row may arrive already divided.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 编写函数 `my_divide_weight(weight, branch_weights)`：给定一个缺失样本的权重和各分支已知样本的权重，返回它在各分支中的权重。对 8 号瓜来说，两个参数是 `1` 和 `[7, 5, 3]`；但别忘了，样本也可能在上层已经被拆分过。
"""

# %%
dt.exercise("write-divide-weight")


# %%
def my_divide_weight(weight, branch_weights):
    return ...  # replace this line with your code


dt.exercise("write-divide-weight").check(my_divide_weight)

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
dt.quiz(9)

# %% tags=["claims"]
from dtviz.classroom.exercises.functions.reference import divide_weight

keyed = [part.answer for part in dt.quiz(9).parts]
assert f"{5 / 20 * 0.8:.1f}" in keyed[0] and round(15 / 20 * 0.8, 9) == 0.6
assert divide_weight(0.5, [6, 2])[0] == float(keyed[1]) and divide_weight(1, [6, 2])[0] == 0.75
three = pd.DataFrame({"a": list("p" * 8 + "q" * 7 + "r" * 5), "y": list("Y" * 8 + "N" * 12)})
assert round(dt.grow(three).predict_proba({"a": None})["N"].item(), 9) == 0.6 and "60%" in keyed[2]
assert keyed[4] == f"{1 - 0.95**20:.0%}" and round(0.95**20, 2) == 0.36

# %% [markdown] tags=["en"]
r"""
## Summary

- Every row has a weight, and sums of weights take the place of counts.
- A column is scored on the rows where it is known, and the gain is multiplied by their share, $\rho$.
- A row with a gap goes down every branch, with weight $\tilde{r}_v \cdot w_x$. To predict, add up the leaves that it reaches.
- A few missing cells touch many rows. There is no need to drop them.

## In the books

- Zhou Zhihua, *Machine Learning*, section 4.4.2 and figure 4.9. Under *blurry*, color ties with stem and navel; like the book, we take color.
- The method is from Quinlan's *C4.5: Programs for Machine Learning* (1993), which also uses it to predict. Li Hang's chapter 5 does not cover missing values.

So far every question has been about one column. The next lesson asks about several at once, and the cuts in the plane begin to tilt.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 每个样本都带有权重，用权重之和代替样本个数。
- 属性只在无缺失的样本上打分，所得增益再乘以这些样本的占比 $\rho$。
- 缺失样本以权重 $\tilde{r}_v \cdot w_x$ 进入每个分支；预测时，把它到达的各叶结点按权重相加。
- 少量空缺就会牵连大量样本，不必把它们丢掉。

## 对照教材

- 周志华《机器学习》4.4.2 节及图 4.9。在“模糊”分支，色泽、根蒂、脐部三者并列，本课与书中一样选了色泽。
- 这套方法出自 Quinlan 的 *C4.5: Programs for Machine Learning*（1993），预测时的做法也来自该书。李航《统计学习方法》第 5 章没有讨论缺失值。

到目前为止，每个结点都只问一个属性。下一课让它一次问几个，平面上的分界线也就可以斜过来了。
"""
