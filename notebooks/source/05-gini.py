# %% [raw]
# tables = ["golf", "loan", "watermelon-2.0"]
#
# [zh]
# "replace this line with your code" = "把这一行换成你的代码"
# "try a formula of your own here" = "在这里换上你自己的公式"
# "{differ} of {len(pairs)} pairs differ: {differ / len(pairs):.3f}" = "{len(pairs)} 对中有 {differ} 对类别不同：{differ / len(pairs):.3f}"
# "A branch for each value: {multiway:.3f}" = "每个取值一个分支：{multiway:.3f}"
# "The best two branches:   {binary:.3f}" = "最优的二分：{binary:.3f}"
# "{index:.3f}  {column} = {value}" = "{index:.3f}  {column} = {value}"

# %% [markdown] tags=["en"]
r"""
# 05 · Gini and CART

Pick two days from the golf table with your eyes shut. How likely is it that the golfer played on one and stayed at home on the other? That simple chance measures how mixed the rows are, just as entropy does, and it is what the trees of scikit-learn, a popular Python library, use unless told otherwise. Any such measure is called an **impurity**.

After this lesson you can:

- derive the Gini impurity, and compute a split's Gini index by hand;
- choose a two-way split as CART does;
- explain why Gini and entropy usually agree, and why counting errors is not enough;
- grow a tree by an impurity of your own.
"""

# %% [markdown] tags=["zh"]
r"""
# 05 · 基尼指数与 CART

闭着眼睛从高尔夫数据集里抽两天，一天打了球、另一天没打的概率有多大？这个朴素的概率和信息熵一样，能度量样本有多“杂”，即**不纯度**（impurity）。常用的 Python 库 scikit-learn 建树时，默认用的就是它。

学完本课，你能：

- 推导基尼值，手算一次划分的基尼指数；
- 按 CART 的方法选出最优的二分；
- 说清基尼值和信息熵为什么常常意见一致，而只数错误为什么不够；
- 自己设计一种不纯度，并用它建树。
"""

# %%
import dtviz as dt

dt.language("en")
golf = dt.load("golf")

# %% [markdown] tags=["en"]
r"""
## 1. Two draws that differ

Put the 14 days in a bag: 9 say yes and 5 say no. Draw one, note its class, **put it back**, and draw again. If the bag were pure, the two draws could never differ. The more mixed it is, the more often they do.

**Predict.** How mixed can a bag get? After your guess, draw 1 pair from our bag of 9 and 5, then 1,000. Where does the share that differ settle?
"""

# %% [markdown] tags=["zh"]
r"""
## 1. 抽两次，类别不同

把 14 天装进一个袋子：9 个正例（打球），5 个反例（不打）。抽一个，记下类别，**放回去**，再抽一个。袋子如果是纯的，两次的类别不可能不同；袋子越混杂，不同的机会就越大。

**先猜一猜。** 袋子最多能有多杂？猜完之后，先从 9 比 5 的袋子里抽 1 对，再抽 1000 对，看看类别不同的比例稳定在哪里。
"""

# %%
dt.guess("05/pairs-differ", dt.explore(dt.scenes.drawing_pairs()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

One pair gives a share of 0 or 1, but over many pairs our bag's share settles near 0.459: the part of the square that is shaded. The shaded blocks are largest, half of the square, with 7 yes and 7 no. In a pure bag they vanish.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

从 9 比 5 的袋子里只抽 1 对，比例非 0 即 1；抽得多了，就稳定在 0.459 附近，也就是阴影占整个正方形的比例。正例、反例各 7 个时阴影最大，恰好占一半；袋子是纯的，阴影就消失了。

</details>
"""

# %% tags=["claims"]
assert max(range(15), key=lambda k: dt.gini(counts=[k, 14 - k])) == 7
assert dt.gini([7, 7]) == 0.5

# %% [markdown] tags=["en"]
r"""
We need not rely on luck. There are only $14 \times 14$ possible pairs, all equally likely, so Python can look at every one.
"""

# %% [markdown] tags=["zh"]
r"""
其实不必碰运气。可能的抽法一共只有 $14 \times 14$ 种，而且机会均等，让 Python 全部数一遍就行。
"""

# %%
pairs = [(first, second) for first in golf["play"] for second in golf["play"]]
differ = sum(first != second for first, second in pairs)
print(f"{differ} of {len(pairs)} pairs differ: {differ / len(pairs):.3f}")

# %% [markdown] tags=["en"]
r"""
## 2. The formula

Let $p_k$ be the share of class $k$ among the rows $D$. The first draw is of class $k$ with probability $p_k$. We put it back, so the second is too, and both are with probability $p_k^2$. Adding over the classes, the draws *match* with probability $\sum_k p_k^2$. Otherwise they differ, and that chance is the **Gini impurity**:

$$\mathrm{Gini}(D) = 1 - \sum_{k} p_k^2.$$
"""

# %% [markdown] tags=["zh"]
r"""
## 2. 基尼值的公式

设样本集 $D$ 中第 $k$ 类所占的比例为 $p_k$。第一次抽到第 $k$ 类的概率是 $p_k$；因为有放回，第二次也是 $p_k$；两次都抽到第 $k$ 类的概率就是 $p_k^2$。对所有类别求和，两次类别相同的概率为 $\sum_k p_k^2$。用 1 减去它，便是类别不同的概率，称为**基尼值**（Gini impurity）：

$$\mathrm{Gini}(D) = 1 - \sum_{k} p_k^2$$
"""

# %%
dt.explain("gini", golf, "play")

# %% [markdown] tags=["en"]
r"""
The two squares are the two unshaded blocks of the picture. Since the shares add up to 1, we can also write

$$\mathrm{Gini}(D) = \sum_k p_k - \sum_k p_k^2 = \sum_k p_k (1 - p_k):$$

first draw class $k$, then anything else. Like entropy, Gini is 0 for a pure set and largest when the classes are equally common. With $K$ classes that largest value is $1 - K \cdot (1/K)^2 = 1 - 1/K$.
"""

# %% [markdown] tags=["zh"]
r"""
式中的两个平方，正是图里没有阴影的那两块。由于各类比例之和为 1，公式还可以写成

$$\mathrm{Gini}(D) = \sum_k p_k - \sum_k p_k^2 = \sum_k p_k (1 - p_k)$$

意思是“先抽到第 $k$ 类，再抽到别的类”。和信息熵一样，样本集是纯的，基尼值为 0；各类一样多时基尼值最大。若有 $K$ 个类别，最大值为 $1 - K \cdot (1/K)^2 = 1 - 1/K$。
"""

# %% [markdown] tags=["en"]
r"""
## 3. Scoring a split

To score a column $a$, average the impurity of its branches $D^v$, weighting each by its share of the rows, just as for conditional entropy. The result is the **Gini index**:

$$\mathrm{Gini\_index}(D, a) = \sum_{v=1}^{V} \frac{|D^v|}{|D|}\,\mathrm{Gini}(D^v).$$

It is the impurity that is *left* after the split, so **smaller is better**. Let us try it on Li Hang's 15 loan applications.
"""

# %% [markdown] tags=["zh"]
r"""
## 3. 给划分打分

评价属性 $a$ 的办法和条件熵如出一辙：求出各分支 $D^v$ 的基尼值，再按样本数加权平均。结果称为**基尼指数**（Gini index）：

$$\mathrm{Gini\_index}(D, a) = \sum_{v=1}^{V} \frac{|D^v|}{|D|}\,\mathrm{Gini}(D^v)$$

它度量的是划分之后还剩多少不纯度，所以**越小越好**。下面用李航书中的 15 份贷款申请来练手，“类别”一列表示是否批准。
"""

# %%
loan = dt.load("loan")
loan

# %% [markdown] tags=["en"]
r"""
All 6 homeowners were approved, so their branch has a Gini of 0. Of the other 9 applicants, 3 were approved and 6 were not, which gives $1 - (3/9)^2 - (6/9)^2 = 4/9$. The index is $\frac{6}{15} \times 0 + \frac{9}{15} \times \frac{4}{9} = 0.267$, down from 0.480 before the split.
"""

# %% [markdown] tags=["zh"]
r"""
有房子的 6 人全部获批，这个分支的基尼值为 0。其余 9 人中 3 人获批、6 人被拒，基尼值为 $1 - (3/9)^2 - (6/9)^2 = 4/9$。于是基尼指数为 $\frac{6}{15} \times 0 + \frac{9}{15} \times \frac{4}{9} = 0.267$，而划分前的基尼值是 0.480。
"""

# %%
dt.explain("gini-index", loan, "approved", "homeowner")

# %% tags=["claims"]
assert round(dt.gini(loan, "approved"), 3) == 0.480

# %% [markdown] tags=["en"]
r"""
## 4. CART always splits in two

**CART** (classification and regression trees) is our third method. It scores splits by the Gini index, and every split is **binary**: it has exactly two branches. A column with three values must therefore set one value against the other two. With `split=` we can ask "is the credit rating fair, or not?"
"""

# %% [markdown] tags=["zh"]
r"""
## 4. CART 每次只分两支

**CART**（classification and regression trees，分类与回归树）是我们学的第三种算法。它用基尼指数打分，而且只做**二分**（binary split）：每个内部结点恰好有两个分支。属性若有三个取值，就得一个取值归一支，另外两个归另一支。用 `split=` 可以指定这样的问题，比如“信贷情况是不是一般”。
"""

# %%
dt.explain("gini-index", loan, "approved", "credit", split="fair")

# %% [markdown] tags=["en"]
r"""
CART tries every such question about every column, and keeps the one with the smallest index.
"""

# %% [markdown] tags=["zh"]
r"""
CART 把每个属性的每种二分都试一遍，取基尼指数最小的。
"""

# %%
for column in ["age", "employed", "homeowner", "credit"]:
    for value in loan[column].unique():
        index = dt.gini_index(loan, "approved", column, split=value)
        print(f"{index:.3f}  {column} = {value}")

# %% [markdown] tags=["en"]
r"""
Homeowner wins, with 0.267. (A column with two values appears twice, because both questions make the same split.) With four or more values there are also splits such as two against two, and CART considers those too.

**Predict.** The homeowners are settled. Find the other 9 applicants in the table, since CART splits them next.
"""

# %% [markdown] tags=["zh"]
r"""
“有自己的房子”以 0.267 胜出。（只有两个取值的属性出现了两次，因为两种问法是同一个划分。）如果属性有四个或更多取值，还会有“两个对两个”之类的分法，CART 同样会考虑。

**先猜一猜。** 有房子的人已经分纯了。接下来要划分的是其余 9 个人，先在表中把他们找出来。
"""

# %%
tree = dt.grow(loan, "approved", method="cart")
dt.guess("05/no-home", dt.explore(tree, step=1))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

CART asks whether they are employed. The 3 who are were all approved, and the 6 who are not were all refused. Both branches are pure, so the index is 0 and the tree is finished, with three leaves.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

CART 接着问“有工作”。有工作的 3 人全部获批，没有工作的 6 人全部被拒。两个分支都是纯的，基尼指数为 0，整棵树到此完成，共三个叶结点。

</details>
"""

# %% tags=["claims"]
assert [step.column for step in tree.steps] == ["homeowner", "employed"]
assert tree.steps[1].node.chosen.remainder == 0 and tree.n_leaves == 3
assert round(dt.gini([3, 6]), 3) == 0.444
assert round(dt.gini_index(loan, "approved", "employed"), 3) == 0.320
assert [step.column for step in dt.grow(loan).steps] == ["homeowner", "employed"]

# %% [markdown] tags=["en"]
r"""
## 5. Gini is the first term of entropy

That is the very tree that ID3 grew from this table in lesson 03. Why do two such different ideas behave so alike? Write entropy in nats, with the natural logarithm, and put it beside Gini:

$$\mathrm{Ent}(D) = \sum_k p_k \,(-\ln p_k), \qquad \mathrm{Gini}(D) = \sum_k p_k \,(1 - p_k).$$

Both are an average surprise. Entropy takes the surprise of class $k$ to be $-\ln p_k$, and Gini takes it to be $1 - p_k$. Both are 0 for a certain event, and grow as it gets rarer.
"""

# %% [markdown] tags=["zh"]
r"""
## 5. 基尼值是信息熵的第一项

这棵树和第 03 课 ID3 在同一张表上得到的完全一样。两个出发点完全不同的量，表现为什么如此相似？把信息熵改用自然对数（单位是奈特），和基尼值并排写出来：

$$\mathrm{Ent}(D) = \sum_k p_k \,(-\ln p_k), \qquad \mathrm{Gini}(D) = \sum_k p_k \,(1 - p_k)$$

两者都是“意外程度”的期望，只是信息熵用 $-\ln p_k$ 来衡量，基尼值用 $1 - p_k$。必然发生的事，两者都为 0；事情越罕见，两者都越大。
"""

# %% [markdown] tags=["en"]
r"""
The likeness is no accident. At $p = 1$ the curve $-\ln p$ has height 0 and slope $-1$, so the straight line that touches it there is $1 - p$. Adding higher powers bends that line closer to the curve. This is the **Taylor series** of the logarithm, which we borrow from calculus. For $0 < p \le 1$,

$$-\ln p = (1 - p) + \frac{(1 - p)^2}{2} + \frac{(1 - p)^3}{3} + \cdots$$
"""

# %% [markdown] tags=["zh"]
r"""
这不是巧合。曲线 $-\ln p$ 在 $p = 1$ 处的值为 0、斜率为 $-1$，所以那里的切线正是 $1 - p$。再逐次加上高次项，切线就一步步弯向曲线。这就是微积分里对数函数的**泰勒级数**（Taylor series）：当 $0 < p \le 1$ 时，

$$-\ln p = (1 - p) + \frac{(1 - p)^2}{2} + \frac{(1 - p)^3}{3} + \cdots$$
"""

# %% [markdown] tags=["en"]
r"""
Put that in place of $-\ln p_k$ in the entropy, and Gini appears as the first term:

$$\mathrm{Ent}(D) = \underbrace{\sum_k p_k (1 - p_k)}_{\mathrm{Gini}(D)} + \frac{1}{2}\sum_k p_k (1 - p_k)^2 + \cdots$$

The number of terms that we keep is the **order** of the approximation.

**Predict.** The figure starts at order 1. As you raise it, see also whether Gini lies above or below the entropy.
"""

# %% [markdown] tags=["zh"]
r"""
把它代入信息熵，第一项恰好就是基尼值：

$$\mathrm{Ent}(D) = \underbrace{\sum_k p_k (1 - p_k)}_{\mathrm{Gini}(D)} + \frac{1}{2}\sum_k p_k (1 - p_k)^2 + \cdots$$

保留前几项，就叫几**阶**（order）近似。

**先猜一猜。** 图从一阶开始。增大阶数时，顺便看看基尼值比信息熵大还是小。
"""

# %%
dt.guess("05/slowest-series", dt.explore(dt.scenes.entropy_series()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

Gini lies below the entropy, because no later term is negative. On golf, one term gives 0.459 and two give 0.574, on the way to 0.652 nats (our old 0.940 bits). The series is slowest near $p = 0$, where $-\ln p$ grows without limit but $1 - p$ never passes 1. So entropy cares more about a rare class than Gini does.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

接近 0 时最慢。另外，基尼值比信息熵小，因为后面各项都非负。在高尔夫数据集上，一阶近似是 0.459，二阶是 0.574，逐步逼近 0.652 奈特（也就是熟悉的 0.940 比特）。$p$ 接近 0 时，$-\ln p$ 趋于无穷，$1 - p$ 却不会超过 1。可见信息熵比基尼值更在意稀有的类别。

</details>
"""

# %% tags=["claims"]
import math

import numpy as np

from dtviz.scenes.criteria.series import entropy_terms

assert entropy_terms(np.array([9.0, 5.0]), 2).cumsum().round(3).tolist() == [0.459, 0.574]
assert round(dt.entropy([9, 5], base=math.e), 3) == 0.652
assert round(dt.entropy([9, 5]), 3) == 0.940
for order in range(1, 10):
    gaps = [-math.log(p) - sum((1 - p) ** n / n for n in range(1, order + 1)) for p in (0.05, 0.5)]
    assert gaps[0] > gaps[1] > 0

# %% [markdown] tags=["en"]
r"""
## 6. Why not just count errors?

There is a still simpler measure. A leaf answers with its most common class, so its **error rate** is $1 - \max_k p_k$. We want few errors in the end, so why not split by that?

The plot shows all three measures for two classes, with entropy in bits again. The dots are the two branches of a split, of 20 rows each. As they weigh the same, their average lies halfway along the dashed line, and the upright bar is the fall from the parent's impurity to that average.
"""

# %% [markdown] tags=["zh"]
r"""
## 6. 为什么不直接数错误？

还有一种更简单的度量。叶结点以多数类作答，它的**错误率**（error rate）是 $1 - \max_k p_k$。既然最终目的是少出错，何不直接按错误率来划分？

下图画出了二分类时的三种度量，其中信息熵改回以比特为单位。圆点代表一次划分的两个分支，各有 20 个样本；权重相同，所以它们的平均值落在虚线的中点；从父结点的不纯度降到这个平均值，就是那段竖线。
"""

# %% [markdown] tags=["en"]
r"""
**Predict.** The figure starts with a split that settles half of the rows for good. After your guess, turn the left branch's yes rows into no rows, one by one, and watch the three bars. Last, halve the entropy, and compare its shape with Gini's.
"""

# %% [markdown] tags=["zh"]
r"""
**先猜一猜。** 图中一开始的那个划分，让一半样本就此尘埃落定。猜完之后，把左分支的正例逐个换成反例，留意三段竖线。再把信息熵减半，和基尼值比比形状。
"""

# %%
dt.guess("05/error-rate", dt.explore(dt.scenes.three_impurities()))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The split into 12 : 8 and 20 : 0 does not lower the error rate. Both branches still answer yes, so the same 8 rows are wrong, and the rate stays at 0.200. A split lowers it only if the branches answer differently: here, once the left one has 9 yes or fewer.

The error rate is made of straight pieces, and a dashed line along one of them leaves no gap. Entropy and Gini bulge upward everywhere, so they reward any split whose branches differ in their mix: here by 0.236 and 0.080. Halved, entropy lies close to Gini, which is why they so often choose alike.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

分成 12 : 8 和 20 : 0，错误率不会下降。两个分支仍然都判为正例，错的还是那 8 个样本，错误率停在 0.200。只有当两个分支的多数类不同时，划分才能降低错误率；在这里，左分支的正例要减到 9 个或更少。

错误率的图像由直线段组成，两个圆点落在同一段上时，虚线与它重合，没有落差。信息熵和基尼值的曲线处处向上拱起，只要两个分支的类别比例不同就有落差，这里分别是 0.236 和 0.080。信息熵减半后与基尼值十分接近，所以两者常常选出同一个划分。

</details>
"""

# %% tags=["claims"]
assert round(dt.entropy([32, 8]) - dt.entropy([12, 8]) / 2, 3) == 0.236
assert round(dt.gini([32, 8]) - dt.gini([12, 8]) / 2, 3) == 0.080
assert 8 / 40 == (min(12, 8) + min(20, 0)) / 40 == 0.200 and 8 / 20 == 0.4
assert [k for k in range(21) if min(k, 20 - k) < min(k + 20, 20 - k)] == list(range(10))

# %% [markdown] tags=["en"]
r"""
The impurity that a tree is grown by is its **criterion**. Here is golf grown by the error rate, just after the first split. Look at the four scores.
"""

# %% [markdown] tags=["zh"]
r"""
建树时用哪种不纯度，称为**划分准则**（criterion）。下面改用错误率为高尔夫数据建树，图中刚做完第一次划分。请留意四个属性的得分。
"""

# %%
by_error = dt.grow(golf, "play", criterion="error")
dt.explore(by_error, step=1)

# %% tags=["claims"]
assert [round(14 * fall, 9) for fall in by_error.steps[0].gains.values()] == [1, 0, 1, 0]
assert by_error.steps[0].ties == ["outlook", "humidity"] and round(1 / 14, 3) == 0.071
assert by_error.rules() == dt.grow(golf).rules()
assert dt.grow(golf, criterion="error", force={(): "humidity"}).n_leaves > by_error.n_leaves

# %% [markdown] tags=["en"]
r"""
Temperature and windy score 0. Outlook and humidity each save one error in 14, and tie at 0.071: the pure overcast branch earns nothing extra. We end with lesson 03's tree only because outlook is the first column. Starting with humidity gives a larger one.

## 7. Invent a criterion

Any function of one node's class counts can be a criterion. dtviz weights the branches and takes the largest fall, as it does for Gini. A good one is 0 for a pure node, largest for an even mix, and bulges upward in between. For two classes, $\sqrt{p(1 - p)}$ is one more that does all three.

**Predict.** The cell below grows golf by that formula. After your guess, write a formula of your own, and run the cell again. What will `max(a, b) / (a + b)` grow?
"""

# %% [markdown] tags=["zh"]
r"""
“温度”和“有风”都得 0 分；“天气”和“湿度”都只让 14 个样本少错 1 个，以 0.071 并列，“阴”这个纯的分支没有换来任何加分。最后之所以还能得到第 03 课的那棵树，只是因为“天气”排在前面；若先问“湿度”，树就要大一些。

## 7. 自己设计一个划分准则

任何一个函数，只要能由结点中各类的样本数算出一个数，都可以用作划分准则。dtviz 会像对待基尼值那样，对各分支加权平均，再选下降最多的划分。好的准则应当满足三点：结点纯时为 0，各类一样多时最大，中间的曲线向上拱起。二分类时，$\sqrt{p(1 - p)}$ 就是一例。

**先猜一猜。** 下面就用这个公式为高尔夫数据建树。猜完之后，换上你自己想的公式，重新运行。如果写成 `max(a, b) / (a + b)`，会长出什么样的树？
"""


# %%
def my_impurity(counts):
    a, b = counts
    return (a * b) ** 0.5 / (a + b)  # try a formula of your own here


invented = dt.grow(golf, "play", criterion=my_impurity)
dt.guess("05/square-root", dt.explore(invented, step=1))

# %% tags=["claims"]
assert invented.rules() == dt.grow(golf).rules() and invented.n_leaves == 5
assert round(invented.steps[0].gain, 3) == 0.129 and invented.steps[0].column == "outlook"
backwards = dt.grow(golf, "play", criterion=lambda counts: max(counts) / sum(counts))
assert (backwards.steps[0].column, backwards.n_leaves) == ("temperature", 15)

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

The square root puts outlook first too, with a fall of 0.129, and the whole tree is ID3's again. The shape of the curve matters more than its formula.

`max(a, b) / (a + b)` is upside down: it is largest for a *pure* node. The tree then prefers the questions that tell it least. It starts with temperature, and needs 15 leaves where 5 would do.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

根结点还是“天气”，不纯度下降 0.129，整棵树也和 ID3 的一样。可见要紧的是曲线的形状，而不是具体的公式。

`max(a, b) / (a + b)` 则把方向弄反了：结点越**纯**，它越大。于是树专挑最没用的问题问，从“温度”问起，本来 5 个叶结点就够，结果用了 15 个。

</details>
"""

# %% [markdown] tags=["en"]
r"""
## 8. Three methods side by side

We now have three ways to grow a tree. Here they are on the 17 watermelons, drawn as outlines: each line is a node with its rows, indented under its parent.

**Predict.** Do the methods agree? After your guess, move the slider from 1 to 4, and see where the three trees first differ.
"""

# %% [markdown] tags=["zh"]
r"""
## 8. 三种算法并排看

至此我们有了三种建树的方法。下面让它们都来学习那 17 个西瓜。树画成了目录的样子：每行是一个结点及其样本，缩进在父结点之下。

**先猜一猜。** 三种算法的意见一致吗？猜完之后，把层数从 1 拖到 4，看看三棵树从哪里开始不同。
"""

# %%
melons = dt.load("watermelon-2.0")
dt.guess("05/three-methods", dt.explore(dt.scenes.three_methods(melons)))

# %% [markdown] tags=["en"]
r"""
<details><summary>Answer</summary>

All three begin with texture, and part ways at the second level. Among the clear melons, stem, navel and touch tie on gain. ID3 takes the first of them, while C4.5 prefers touch, which has the smallest IV.

CART ends with 7 leaves against 9, helped by having no empty branches (∅). All three get every melon right, so this table cannot tell us which tree is best. That takes melons that they have not seen.

</details>
"""

# %% [markdown] tags=["zh"]
r"""
<details><summary>答案</summary>

三者都从“纹理”问起，到第二层就分道扬镳了。在纹理清晰的瓜里，根蒂、脐部、触感的信息增益并列最大：ID3 取排在最前的根蒂，C4.5 则选固有值最小的触感。

CART 最终有 7 个叶结点，另外两棵都是 9 个，其中含有空分支（∅），而 CART 不会产生空分支。三棵树都把 17 个瓜全判对了，单凭这张表分不出高下，得用它们没见过的瓜来检验。

</details>
"""

# %% tags=["claims"]
trees = [dt.grow(melons, method=method) for method in ("id3", "c4.5", "cart")]
assert {t.steps[0].column for t in trees} == {"texture"}
assert [t.n_leaves for t in trees] == [9, 9, 7]
assert all(t.score(melons) == 1 for t in trees)
assert trees[0].steps[1].ties == ["stem", "navel", "touch"]
assert trees[1].steps[1].column == "touch"
assert (
    dt.scores(melons[melons["texture"] == "clear"])
    .loc[["stem", "navel", "touch"], "split_info"]
    .idxmin()
    == "touch"
)

# %% [markdown] tags=["en"]
r"""
## The trap

Our formula for the Gini index allows a branch for every value, and that is how Zhou's book gives it. **That multiway index is not the number that CART uses.** CART scores two branches, so for a column with three or more values the two numbers can differ.
"""

# %% [markdown] tags=["zh"]
r"""
## 常见误区

前面基尼指数的公式允许每个取值各占一个分支，西瓜书里也是这样写的。但是，**这个多路划分的基尼指数并不是 CART 实际比较的数**。CART 只给二分打分，属性有三个或更多取值时，两个数就可能不同。
"""

# %%
multiway = dt.gini_index(loan, "approved", "credit")
binary = dt.gini_index(loan, "approved", "credit", split="fair")

print(f"A branch for each value: {multiway:.3f}")
print(f"The best two branches:   {binary:.3f}")

# %% [markdown] tags=["en"]
r"""
By the multiway index, credit (0.284) beats employed (0.320). For CART they tie. Cutting a branch further never raises the index, so the multiway form favours many values, just as gain does. If an exercise asks for a Gini index, check which one it means. To grow the multiway tree, use `method="id3", criterion="gini"`.
"""

# %% [markdown] tags=["zh"]
r"""
按多路划分算，“信贷情况”（0.284）优于“有工作”（0.320）；在 CART 看来，两者却是并列的。把分支再切细，基尼指数只会不变或变小，所以多路的基尼指数和信息增益一样偏爱取值多的属性。做题时遇到“基尼指数”，先弄清问的是哪一种。想按多路基尼指数建树，可以用 `method="id3", criterion="gini"`。
"""

# %% tags=["claims"]
assert abs(dt.gini_index(loan, "approved", "employed") - binary) < 1e-12
assert all(dt.gini_index(loan, "approved", "credit", split=v) >= binary for v in loan["credit"])
assert dt.grow(loan, method="id3", criterion="gini").steps[0].column == "homeowner"

# %% [markdown] tags=["en"]
r"""
## Exercises

**1.** Work this one with pencil and paper.
"""

# %% [markdown] tags=["zh"]
r"""
## 练习

**1.** 用纸笔完成下面这道题。
"""

# %%
dt.exercise("gini", seed=5)

# %% [markdown] tags=["en"]
r"""
**2.** Now score a whole split. Find the Gini of each branch first, and remember the weights.
"""

# %% [markdown] tags=["zh"]
r"""
**2.** 再给一次划分打分：先求各分支的基尼值，别忘了加权。
"""

# %%
dt.exercise("gini-index", seed=5)

# %% [markdown] tags=["en"]
r"""
**3.** Grow a whole tree by CART. Every question has two branches, and the smallest index wins. Allow about 15 minutes.
"""

# %% [markdown] tags=["zh"]
r"""
**3.** 用 CART 完整地生成一棵树。每次只分两支，取基尼指数最小的。大约需要 15 分钟。
"""

# %%
dt.exercise("grow-cart", seed=1)

# %% [markdown] tags=["en"]
r"""
**4.** Write `my_gini(counts)`, which takes class counts such as `[9, 5]`. Use the formula, not a list of all the pairs.
"""

# %% [markdown] tags=["zh"]
r"""
**4.** 编写函数 `my_gini(counts)`，参数是各类的样本数，例如 `[9, 5]`。请用公式计算，不要枚举所有样本对。
"""

# %%
dt.exercise("write-gini")


# %%
def my_gini(counts):
    return ...  # replace this line with your code


dt.exercise("write-gini").check(my_gini)

# %% [markdown] tags=["en"]
r"""
**5.** Use it to write `my_gini_index(groups)`. The argument holds a list of class counts for each branch: homeowner is `[[6, 0], [3, 6]]`.
"""

# %% [markdown] tags=["zh"]
r"""
**5.** 在此基础上编写 `my_gini_index(groups)`。参数里每个分支对应一个列表，记录各类样本数，例如“有自己的房子”是 `[[6, 0], [3, 6]]`。
"""

# %%
dt.exercise("write-gini-index")


# %%
def my_gini_index(groups):
    return ...  # replace this line with your code


dt.exercise("write-gini-index").check(my_gini_index)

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
dt.quiz(5)

# %% tags=["claims"]
assert round(dt.gini([8, 2]), 9) == 0.32 and round(0.8**2 + 0.2**2, 9) == 0.68
assert round(dt.entropy([9, 5]) / 2, 3) == 0.470 and round(dt.gini([9, 5]), 3) == 0.459
assert (round(multiway, 3), round(binary, 3)) == (0.284, 0.320)

# %% [markdown] tags=["en"]
r"""
## Summary

- $\mathrm{Gini}(D) = 1 - \sum_k p_k^2$ is the chance that two rows, drawn with replacement, differ in class.
- The Gini index is the weighted Gini of a split's branches. Smaller is better.
- Gini is the first term of the series for entropy in nats. Both see progress that the error rate misses.

| Method | Branches | Chooses |
|---|---|---|
| ID3 | one for each value | the largest gain |
| C4.5 | one for each value | the largest gain ratio, among columns with at least the average gain |
| CART | always two | the smallest Gini index |

## In the books

- Zhou Zhihua, *Machine Learning*, section 4.2.3, gives Gini and the multiway index.
- Li Hang, *Statistical Learning Methods*, section 5.5.1, gives CART's binary splits, one value against the rest. His example 5.4 is our loan table, to two decimal places. He calls both $\mathrm{Gini}(D)$ and the weighted $\mathrm{Gini}(D, A)$ the Gini index.

All three methods go on splitting for as long as they can. The next lesson shows why that is too long, and how to cut a tree back.
"""

# %% [markdown] tags=["zh"]
r"""
## 小结

- 基尼值 $\mathrm{Gini}(D) = 1 - \sum_k p_k^2$ 是有放回地抽两个样本、其类别不同的概率。
- 基尼指数是各分支基尼值的加权平均，越小越好。
- 基尼值是信息熵（以奈特为单位）的一阶近似。错误率察觉不到的进展，它们两个都能察觉。

| 算法 | 分支 | 选择标准 |
|---|---|---|
| ID3 | 每个取值一支 | 信息增益最大 |
| C4.5 | 每个取值一支 | 在信息增益不低于平均值的属性中，增益率最高 |
| CART | 总是两支 | 基尼指数最小 |

## 对照教材

- 周志华《机器学习》4.2.3 节：基尼值与多路划分的基尼指数。
- 李航《统计学习方法》5.5.1 节：CART 的二分，一个取值对其余取值。例 5.4 用的就是本课的贷款数据，结果保留两位小数。书中把 $\mathrm{Gini}(D)$ 和加权后的 $\mathrm{Gini}(D, A)$ 都称为基尼指数。

三种算法都是能分就分，直到分不下去为止。下一课会看到这样做为什么过了头，以及怎样给树剪枝。
"""
