# %% [raw]
# tables = ["penguins"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "draw with replacement" = "有放回地抽取"
# "drawn" = "抽到"
# "missed" = "没抽到"
# "The chance that more than half of n independent voters are right." = "n 个相互独立的投票者中，超过半数答对的概率。"
# "progress=False hides the bar that appears when growing takes a while" = "生成较慢时会出现进度条，progress=False 表示不显示它"
# "training" = "训练集"
# "out of bag" = "包外"
# "a tree alone" = "单棵树"
# "depth limit" = "深度上限"
# "trees" = "树的数量"
# "The mean validation accuracy over ten divisions of the table." = "十次随机划分上的平均验证集精度。"

# %% [markdown] tags=["en"]
r"""
# 12 · Random forests

Change a few training rows and a deep tree can change its mind. That sounds like a fault. How can
a hundred such fickle trees, made *more* random on purpose, give a steadier answer than one?

After this lesson you can:

- draw a bootstrap sample, and say how many rows it misses;
- explain why a vote helps, and why each node sees only some of the columns;
- score a forest without holding any rows out;
- read two kinds of importance, and know how far to trust each.
"""

# %% [markdown] tags=["zh"]
r"""
# 12 · 随机森林

训练样本稍有变动，一棵很深的决策树就可能改口。这听起来是个毛病。可是，把一百棵这样善变的树放在一起，还故意让它们更随机，结果为什么反而更稳？

学完本课，你能：

- 做一次自助采样，并算出有多少样本抽不到；
- 说清投票为什么有用，每个结点为什么只看一部分属性；
- 不留验证集，也能估计森林的精度；
- 读懂两种属性重要性，知道各有几分可信。
"""

# %%
import random
from math import comb

import dtviz as dt

dt.language("en")

# %% [markdown] tags=["en"]
r"""
## 1. The same table, drawn again

Can we tell a penguin's sex from the depth of its bill and its body mass? Males tend to be larger,
but the two groups overlap, so no rule will be perfect. We keep the 333 penguins that have all three values.
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 同一张表，再抽一遍

只凭喙高和体重，能判断企鹅的性别吗？雄性通常个头大些，但两类有重叠，什么规则都不可能全对。我们取这三项都有记录的 333 只企鹅。
"""

# %%
penguins = dt.load("penguins")
table = penguins[["bill_depth_mm", "body_mass_g", "sex"]].dropna()
table.head(3)

# %% [markdown] tags=["en"]
r"""
Had the researchers caught other penguins, we would have another tree. We cannot go back to
Antarctica, but we can imitate the trip. From our $m$ rows, draw one at random, copy it, **put it back**,
and repeat $m$ times. The copies are a **bootstrap sample**. Here is one from ten rows.
"""

# %% [markdown] tags=["zh"]
r"""
假如当初捉到的是另一批企鹅，得到的就是另一棵树。再去一趟南极不现实，但可以模拟：从 $m$ 个样本中随机抽一个，抄下来，**放回去**，如此重复 $m$ 次。这叫**自助采样**（bootstrap sampling），抄下来的样本组成一个采样集。先拿十个样本试试。
"""

# %%
rows = range(10)
sample = random.Random(1).choices(rows, k=10)  # draw with replacement
print("drawn", sorted(sample))
print("missed", sorted(set(rows) - set(sample)))

# %% [markdown] tags=["en"]
r"""
Some rows come twice, so others never come. A row drawn twice simply has weight 2, with weights as in lesson 09.

**Predict.** Each position of the slider draws a new sample of the 333 penguins, and grows a full CART tree on it. After your guess, notice too what share of the rows each sample misses.
"""

# %% [markdown] tags=["zh"]
r"""
有的样本被抽到不止一次，也就有样本一次都轮不上。抽到两次的样本，相当于权重为 2，权重的用法与第 09 课相同。

**先猜一猜。** 滑块每动一格，就从 333 只企鹅中重新采样，并生成一棵完整的 CART 树。猜完之后，也留意一下每次有多大比例的样本抽不到。
"""

# %%
dt.guess("12/another-sample", dt.explore(dt.scenes.resample()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

A little over a third are missed each time. Where only one sex lives, the trees agree. Where the two mix,
each tree cuts its own thin strips around the rows that it happened to get, and even the root's question changes.
This **instability** is the price of greedy growth: a different split near the top changes everything under it.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

每次都有三分之一多一点的样本抽不到。只有一种性别的区域，各棵树意见一致；两类混杂的地方，每棵树都围着自己碰巧抽到的样本切出细条，连根结点的问题都会变。这种**不稳定性**（instability）是贪心生长的代价：上面的划分一变，下面就全变了。

</details>
"""

# %% [markdown] tags=["en"]
r"""
Why a third? One draw misses a given row with probability $1 - 1/m$. The $m$ draws are independent, so all of them miss it with probability

$$\left(1 - \frac{1}{m}\right)^m \;\longrightarrow\; \frac{1}{e} \approx 0.368 \quad \text{as } m \text{ grows.}$$

To see the limit, take the logarithm, $m \ln(1 - 1/m)$. Lesson 05 showed that $\ln p \approx p - 1$ near $p = 1$, so this approaches $m \times (-1/m) = -1$.

The rows that a tree's sample missed are **out of bag** for that tree. They will be useful soon.
"""

# %% [markdown] tags=["zh"]
r"""
为什么是三分之一左右？抽一次，某个样本没被抽中的概率是 $1 - 1/m$。$m$ 次抽取相互独立，始终抽不中的概率就是

$$\left(1 - \frac{1}{m}\right)^m \;\longrightarrow\; \frac{1}{e} \approx 0.368 \quad (m \to \infty)$$

取对数就能看出这个极限：第 05 课讲过，$p$ 接近 1 时 $\ln p \approx p - 1$，所以 $m \ln(1 - 1/m)$ 趋于 $m \times (-1/m) = -1$。

没进入某棵树的采样集的样本，叫作这棵树的**包外样本**（out-of-bag sample），稍后就会派上用场。
"""

# %% tags=["claims"]
import math
import re

assert len(table) == 333 and round(1 / math.e, 3) == 0.368
assert len(set(sample)) < 10
scene = dt.scenes.resample()
frames = [scene.frame(position) for position in scene.positions()]
missed = [int(re.search(r"(?:misses|有) (\d+) (?:of|只没)", frame.say)[1]) for frame in frames]
assert all(0.31 < n / 333 < 0.42 for n in missed) and 1 / 3 < sum(missed) / len(missed) / 333 < 0.38
assert len({re.findall(r"(?:root: |根结点：)(\w+)", frame.main)[1] for frame in frames}) == 2

# %% [markdown] tags=["en"]
r"""
## 2. Let them vote

The trees make different mistakes, so let the majority decide. Suppose that three voters are each right
with probability $p = 0.7$, independently. The majority is right when all three are, or exactly two, which can happen in three ways:

$$0.7^3 + 3 \times 0.7^2 \times 0.3 = 0.784.$$

With $n$ voters, add up the chances that exactly $k$ are right, for every $k$ above half. `comb(n, k)` counts the ways to choose those $k$.
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 让它们投票

各棵树犯的错不一样，那就少数服从多数。设有三个投票者，各自独立地以概率 $p = 0.7$ 答对。多数答对，要么是三个全对，要么是恰有两个答对（共三种情形）：

$$0.7^3 + 3 \times 0.7^2 \times 0.3 = 0.784$$

有 $n$ 个投票者时，对每个过半的 $k$，算出恰有 $k$ 个答对的概率再相加；`comb(n, k)` 就是组合数。
"""


# %%
def majority_right(n, p):
    """The chance that more than half of n independent voters are right."""
    return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n // 2 + 1, n + 1))


{n: round(majority_right(n, 0.7), 3) for n in (1, 3, 11, 51)}

# %% tags=["claims"]
assert round(0.7**3 + 3 * 0.7**2 * 0.3, 3) == round(majority_right(3, 0.7), 3) == 0.784
assert majority_right(51, 0.4) < majority_right(3, 0.4) < 0.4

# %% [markdown] tags=["en"]
r"""
The more voters, the better, provided that $p > \tfrac12$; below that, a crowd is only more surely wrong. Real trees gain far less, because they learn from the same table and often go wrong together. But the idea
holds, and models that answer together are called an **ensemble**. Growing a tree on each of many bootstrap samples and letting them vote is called **bagging**.
A **random forest** is bagging with one more source of chance, which section 4 adds. Its trees are not pruned.
"""

# %% [markdown] tags=["zh"]
r"""
只要 $p > \tfrac12$，投票者越多，效果就越好；若 $p < \tfrac12$，人越多反而错得越稳。不过真实的树远没有这么大的提升：它们学的是同一张表，常常一起犯错。但道理不变。把多个模型结合起来共同作答，称为**集成学习**（ensemble learning）。在许多采样集上各生成一棵树，再让它们投票，这种方法叫 **Bagging**。在此基础上再加一种随机性，就是**随机森林**（random forest），留到第 4 节讲。森林里的树都不剪枝。
"""

# %%
# progress=False hides the bar that appears when growing takes a while
forest = dt.forest(table, "sex", trees=100, seed=0, progress=False)

newcomer = {"bill_depth_mm": 18.0, "body_mass_g": 3800}
[tree.predict(newcomer).item() for tree in forest.trees[:7]]

# %% [markdown] tags=["en"]
r"""
Each of `forest.trees` is an ordinary tree, which you can draw or explore. These seven disagree about
our newcomer. `predict_proba` counts all the votes, and `predict` gives the winner. A tree whose leaf holds
both classes divides its vote between them. For a numeric target, the forest takes the mean of the trees' numbers.
"""

# %% [markdown] tags=["zh"]
r"""
`forest.trees` 里的每一棵都是普通的决策树，照样可以画图、逐步查看。对这只新来的企鹅，前七棵树意见不一。`predict_proba` 统计全部选票，`predict` 给出得票最多的类别。若某棵树的叶结点里两类都有，它那一票就按比例拆开。回归任务则取各棵树预测值的平均。
"""

# %%
forest.predict_proba(newcomer).round(2)

# %% tags=["claims"]
assert len({tree.predict(newcomer).item() for tree in forest.trees[:7]}) == 2
assert forest.predict_proba(newcomer).to_numpy().max() < 0.55
import numpy as np
import pandas as pd

axes = [np.linspace(table[name].min(), table[name].max(), 60) for name in table.columns[:2]]
plane = pd.MultiIndex.from_product(axes, names=table.columns[:2]).to_frame(index=False)


def boundary_length(model):
    is_male = (model.predict(plane) == "male").to_numpy().reshape(60, 60)
    return np.diff(is_male, axis=0).sum() + np.diff(is_male, axis=1).sum()


assert boundary_length(forest) < min(map(boundary_length, forest.trees[:7]))  # the strips fade

# %% [markdown] tags=["en"]
r"""
It is nearly a draw, which is worth knowing: one full tree would have sounded certain.

**Predict.** Below, the colour is the winning class, and it is fainter where the vote is close. After your guess, drag the slider down to one tree, then back up. Then pick other rows, and watch their votes come in. (Section 3 explains the boxes and the curve.)
"""

# %% [markdown] tags=["zh"]
r"""
票数几乎持平。这本身就是有用的信息：换成一棵完整的树，它会答得斩钉截铁。

**先猜一猜。** 下图的颜色表示得票最多的类别，票数越接近，颜色越淡。猜完之后，把滑块拖到只剩一棵树，再慢慢加回来。然后换几个样本，看看它们的得票。（方框和曲线留到第 3 节再讲。）
"""

# %%
dt.guess("12/strips", dt.explore(forest))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

They fade. A strip is one tree's accident, and the others outvote it; what most trees agree on stays.
Every tree still cuts along the axes, but in different places, so the average is a soft band
that can run at a slant. The first trees change the picture a lot, and the last fifty hardly at all.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

细条逐渐消退。一根细条只是某棵树的偶然，会被其他树的票盖过去；多数树都认可的部分才留得下来。每棵树仍然沿坐标轴切分，但切的位置各不相同，平均之后就成了一条柔和的、可以倾斜的过渡带。最初几棵树让图变化很大，最后五十棵几乎不再改变什么。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 3. A validation set for free

Look at the boxed votes. They come from trees that never saw the row, so to them it is a new penguin.
The other trees have mostly memorised it.

So judge every training row by its boxed votes alone, and count how many come out right. That is the **out-of-bag score**.
No row had to be held out for it.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 白送的验证集

留意带方框的那些票。投这些票的树没见过该样本，对它们来说，这就是一只新企鹅；其余的树则多半已经把答案背了下来。

于是，对每个训练样本只统计带方框的票，再看分对了多少，就得到**包外估计**（out-of-bag estimate）。一个样本都不必事先留出。
"""

# %%
print("training", f"{forest.score(table):.1%}")
print("out of bag", f"{forest.oob_score:.1%}")
print("a tree alone", f"{forest.out_of_bag.alone.mean():.1%}")

# %% tags=["claims"]
accuracies = forest.score(table), forest.oob_score, forest.out_of_bag.alone.mean()
assert [round(accuracy, 3) for accuracy in accuracies] == [0.988, 0.880, 0.847]

# %% [markdown] tags=["en"]
r"""
The training accuracy, 98.8%, is memory. The figure to believe is 88.0%. A single tree averages 84.7% on its own
out-of-bag rows, so voting gained about three points. With only a few trees the estimate is noisy and tends to be low, since each row has very few judges.

## 4. Make the trees disagree

A vote of identical trees is worth one tree. And if one column is clearly the best, nearly every
sample will put it at the root.

So a random forest adds a second draw. **At every node** it draws $k$ of the $d$ columns (**features**, in most libraries) afresh, and takes the best split among
those only. If none of them can split the rows, it draws more. With $k = d$ we are back at bagging.
"""

# %% [markdown] tags=["zh"]
r"""
训练集精度 98.8% 靠的是记忆，可信的数字是 88.0%。单棵树在各自的包外样本上平均只有 84.7%，投票带来了约三个百分点的提升。树很少时，每个样本只有寥寥几个评委，包外估计波动大，也容易偏低。

## 4. 让树与树不一样

一模一样的树，再多也只顶一棵。而只要有一个属性明显最好，几乎每个采样集都会把它放在根结点。

所以随机森林故意给树设限：**在每个结点上**，都从 $d$ 个属性（也叫**特征**，feature）中重新随机抽取 $k$ 个，只在其中选最优划分；若抽到的属性都无法划分，就接着再抽。$k = d$ 时就退回到 Bagging。
"""

# %% [markdown] tags=["en"]
r"""
**Predict.** Our table has only two columns to draw from, so now we predict the penguins' *species* from all six.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 刚才的表只有两个属性可抽，现在改用全部六个属性来预测企鹅的**种类**。
"""

# %%
dt.guess("12/one-column", dt.explore(dt.scenes.columns_per_split()))

# %% tags=["claims"]
scene = dt.scenes.columns_per_split()
shown = [[float(x) for x in re.findall(r"([\d.]+)%", scene.frame((k,)).say)] for k in (5, 0)]
assert shown == [[96.1, 97.0], [93.6, 98.8]]
assert round((0.988 - 0.970) * len(penguins.dropna())) == 6
assert (round(shown[0][0] / 100, 3), round(shown[1][0] / 100, 3)) == (0.961, 0.936)

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

A single tree gets worse, from 96.1% to 93.6%, yet the vote gets better, from 97.0% to 98.8%. The roots show why: the trees have
become different, so their mistakes fall on different rows.

That gain is only 6 penguins, and $k = 1$ is no general rule: among many useless columns, a node that draws one will seldom get a good one.
`dt.forest` takes about $\sqrt{d}$ for classes and $d/3$ for numbers; `columns=` sets it. Zhou recommends $\log_2 d$.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

单棵树变差了，从 96.1% 降到 93.6%；投票却变好了，从 97.0% 升到 98.8%。看看根结点就明白：树与树不再雷同，错也就错在不同的样本上。

不过这点提升只相当于 6 只企鹅，$k = 1$ 也并非总是最好：无用的属性一多，只抽一个就很难抽到有用的。`dt.forest` 默认在分类时取约 $\sqrt{d}$，回归时取约 $d/3$，可用 `columns=` 指定。西瓜书推荐的是 $\log_2 d$。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 5. Which columns matter?

Nobody can read a hundred trees. Two summaries say what a forest relies on.

- **Impurity importance.** At each split, multiply the fall in Gini by the weight of the node's rows, and credit it to the column.
  A column's importance is its share of all the credit.
- **Permutation importance.** Shuffle one column among a tree's out-of-bag rows, which cuts its link to the class.
  Its importance is the accuracy lost, averaged over the trees.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 哪些属性重要？

一百棵树没人读得过来。想知道森林依靠哪些属性，常用两种指标。

- **不纯度重要性**（impurity importance）：每次划分，把基尼值的下降量乘以结点的样本总权重，记在所用属性的名下；各属性占总数的比例就是它的重要性。
- **置换重要性**（permutation importance）：在一棵树的包外样本中，把某个属性的取值随机打乱，切断它与类别的联系；精度下降多少，再对所有的树取平均，就是它的重要性。
"""

# %%
forest.importances.round(3)

# %% tags=["claims"]
assert forest.importances["permutation"].between(0.2, 0.25).all()

# %% [markdown] tags=["en"]
r"""
Both columns matter: shuffling either costs a tree over 20 points.

**Predict.** We go back to predicting sex, from four measurements, and hand each penguin a lottery ticket: a categorical column drawn at random. After your guess, raise the number of different tickets.
"""

# %% [markdown] tags=["zh"]
r"""
两个属性都重要：打乱任何一个，单棵树的精度都要掉 20 多个百分点。

**先猜一猜。** 还是预测性别，这次用四项测量值，再给每只企鹅随机发一个彩票号码，当作离散属性。猜完之后，逐步增加号码的种数。
"""

# %%
dt.guess("12/lottery", dt.explore(dt.scenes.two_importances()))

# %% tags=["claims"]
scene = dt.scenes.two_importances()
assert (
    re.search("41.6%.*(number 1 of|排第 1)", scene.frame((5,)).say)
    and "1.1%" in scene.frame((0,)).say
)
points = [
    re.search(r"([\d.]+) (points|个百分点)", scene.frame(at).say)[1] for at in scene.positions()
]
assert max(map(float, points)) < 2
shares = 0.011, 0.416

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The impurity importance is fooled. With 2 values the ticket gets 1.1% of the credit; with 100 it gets 41.6%, more than any real measurement.
Many values offer many ways to split, and one of them fits the training rows by luck, as the id column did in lesson 04.
Luck does not carry over to out-of-bag rows, so the permutation importance stays within 2 points of zero.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

不纯度重要性上当了。只有 2 种号码时，它占 1.1%；有 100 种时占到 41.6%，超过了任何一项真实的测量值。取值越多，可选的划分越多，总有一种碰巧适合训练样本，这和第 04 课的“编号”是一回事。巧合带不到包外样本上，所以置换重要性与零的差距始终不到 2 个百分点。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 6. Fool the forest

This forest has 25 trees, and grows again whenever you edit a point. Click a point to change its class.

**Challenge.** Change at most 8 points so that the forest still gets every training point right, but its out-of-bag accuracy falls below 75%.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 骗过森林

这片森林有 25 棵树，每改动一个样本，它都会重新生成。点击一个点可以改变它的类别。

**挑战。** 最多改动 8 个点，使森林仍能判对全部训练样本，包外精度却跌到 75% 以下。
"""


# %%
def is_fooled(sketch):
    model = sketch.model
    looks_perfect = isinstance(model, dt.Forest) and model.score(sketch.table) == 1
    return looks_perfect and model.oob_score < 0.75 and len(sketch.changed) <= 8


moons = dt.sketch("moons", method="forest", goal=is_fooled)
moons

# %% tags=["claims"]
assert len(moons.model.trees) == 25 and not moons.is_met
for point in range(4, 60, 7):
    moons.change(point)
assert moons.is_met and len(moons.changed) == 8
moons.reset()

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Recolour points that lie well apart, each among neighbours of its old class. About two trees in three have drawn such a point, and they outvote the rest on that very spot, so the training accuracy notices nothing. The trees that missed it go by its neighbours, and get it wrong. Only the out-of-bag score shows that the labels have become noisy.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

挑几个彼此离得较远、周围都是同类的点，改掉它们的类别。大约三分之二的树抽到过这样的点，在它所在的位置上，这些树的票数占优，所以训练集精度毫无察觉。没抽到它的树只能参照邻近的点，于是判错。标记里混进了噪声，只有包外估计看得出来。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## The trap

**"More trees must overfit, as deeper trees do."** Both make the model bigger, so test both: first one
tree with a rising depth limit, then a forest with more and more full trees. Each score is a validation accuracy, averaged over ten hold-outs.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

**“树太深会过拟合，树太多想必也会。”** 两者都让模型变大，那就都试一试：先逐步放宽一棵树的深度上限，再逐步增加森林里树的数量。每个成绩都是十次留出的平均验证集精度。
"""

# %%
divisions = [dt.holdout(table, seed=seed) for seed in range(10)]


def validated(learn, **options):
    """The mean validation accuracy over ten divisions of the table."""
    scores = [learn(train, **options).score(held) for train, held in divisions]
    return round(sum(scores) / len(scores), 3)


deeper = {depth: validated(dt.grow, method="cart", max_depth=depth) for depth in (1, 4, 6, 20)}
more = {n: validated(dt.forest, trees=n) for n in (1, 5, 25)}
print("depth limit", deeper)
print("trees", more)

# %% tags=["claims"]
assert deeper[1] < deeper[20] < deeper[6] < deeper[4] == 0.882 and deeper[20] == 0.849
assert more[1] < more[5] < more[25] < deeper[4]

# %% [markdown] tags=["en"]
r"""
Depth helps and then hurts: 88.2% at depth 4, and 84.9% at the end. A deeper tree fits its rows ever more closely. A further tree
does not: it is one more term in an average, and the average settles down, as the regions in section 2 did. More trees cost time, but apart from small wobbles they do not cost accuracy.

Nor is a forest magic. It can still fit noise, and on this simple table the tree of depth 4 is a little better. But we had to search for that depth, and the forest came close untuned.
"""

# %% [markdown] tags=["zh"]
r"""
深度是先有益、后有害：深度为 4 时是 88.2%，长到底只剩 84.9%。树越深，就把训练样本贴得越紧。多加一棵树却不是这样，它只是让平均值多了一项，而平均值会越来越稳定，第 2 节图中的区域正是如此。树多了费时间，但除了小幅波动，不会损失精度。

森林也不是万能的。它照样可能学到噪声，在这张简单的表上，深度为 4 的单棵树还略胜一筹。只不过那个深度是试出来的，而森林不调参数就已经很接近了。
"""

# %% [markdown] tags=["en"]
r"""
**A second trap** is to read an importance as a fact about penguins. The impurity kind favours columns with many values.
Either kind can rate a useful column low when another column carries the same information, and neither shows a cause.

## Exercises

**1.** Count the votes: what share of a forest chose a given label?
"""

# %% [markdown] tags=["zh"]
r"""
**另一个误区**是把重要性当成关于企鹅的事实。不纯度重要性偏爱取值多的属性；两个属性信息重复时，两种指标都可能低估其中有用的那个；而且它们都不能说明因果关系。

## 练习

**1.** 计票：森林中有多大比例的树选了某个标记？
"""

# %%
dt.exercise("write-vote-share")


# %%
def my_vote_share(votes, label):
    return ...  # replace this line with your code


dt.exercise("write-vote-share").check(my_vote_share)

# %% [markdown] tags=["en"]
r"""
**2.** What share of the rows did a bootstrap sample miss? Once it passes, try it on `random.choices(range(1000), k=1000)` and compare with $1/e$.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 一次自助采样漏掉了多大比例的样本？通过检查后，用 `random.choices(range(1000), k=1000)` 试一试，再和 $1/e$ 比较。
"""

# %%
dt.exercise("write-out-of-bag-share")


# %%
def my_out_of_bag_share(sample, m):
    return ...  # replace this line with your code


dt.exercise("write-out-of-bag-share").check(my_out_of_bag_share)

# %% [markdown] tags=["en"]
r"""
**3.** Write the heart of the out-of-bag score: the verdict on one row from the trees that never saw it.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 写出包外估计最核心的一步：只让没见过某个样本的树对它投票。
"""

# %%
dt.exercise("write-out-of-bag-vote")


# %%
def my_out_of_bag_vote(row, samples, votes):
    return ...  # replace this line with your code


dt.exercise("write-out-of-bag-vote").check(my_out_of_bag_vote)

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
dt.quiz(12)

# %% tags=["claims"]
assert (
    round(300 / math.e) == int(dt.quiz(12).parts[1].answer) and round(300 * (1 - 1 / math.e)) == 190
)
assert majority_right(51, 0.7) > 0.99 and round(majority_right(51, 0.5), 9) == 0.5
tied = comb(50, 25) / 2**50  # the expert decides only when the fifty coins are level
assert round(0.95 * tied + majority_right(50, 0.5), 2) == 0.55

# %% [markdown] tags=["en"]
r"""
## Summary

- A bootstrap sample draws $m$ rows from $m$ with replacement, and misses about 36.8% of them.
- Deep trees are unstable. A vote cancels the mistakes that they do not share.
- Drawing $k$ columns at each node makes each tree weaker, but the trees less alike.
- The out-of-bag score judges each row by the trees that never saw it.
- More trees do not overfit as more depth does. Impurity importance favours columns with many values; check it by permutation.

## In the books

Zhou, *Machine Learning*: section 8.3 for bagging and random forests, section 8.1 for why voting works, and section 2.2.3 for the
bootstrap. Li Hang's chapter 5 covers single trees only. The method is L. Breiman's, in "Random Forests" (2001).

Lesson 15 asks which errors averaging can cure, and lessons 16 and 17 build another kind of ensemble, in which each tree corrects those before it. But first, two practical lessons. In the next, we give one table to the book's algorithm, scikit-learn and Weka, and find out why their trees differ.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 自助采样从 $m$ 个样本中有放回地抽 $m$ 次，约有 36.8% 的样本抽不到。
- 很深的树不稳定；投票能抵消它们各不相同的那部分错误。
- 每个结点只抽 $k$ 个属性，单棵树变弱了，树与树的差异却变大了。
- 包外估计：每个样本只交给没见过它的树来判断。
- 增加树的数量不会像增加深度那样导致过拟合。不纯度重要性偏爱取值多的属性，要用置换重要性来核对。

## 对照教材

周志华《机器学习》8.3 节讲 Bagging 与随机森林，8.1 节讲投票为什么有效，2.2.3 节讲自助法。李航《统计学习方法》第 5 章只讲单棵树。随机森林出自 L. Breiman 2001 年的论文 Random Forests。

平均究竟能消除哪一部分误差，留到第 15 课再讲；第 16、17 课还会介绍另一类集成方法，让每棵树去纠正前面的树。在此之前，先上两节实践课。下一课把同一张表分别交给书上的算法、scikit-learn 和 Weka，看看它们生成的树为什么不一样。
"""
